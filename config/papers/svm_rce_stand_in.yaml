# Yousef et al. 2007: Figure 1 and the K-means restarts. Leukemia stands in for the head and neck tumours.
datasets:
  - {name: leukemia_3571, scale: as_is, group: none, batch: none}
selectors:
  - {name: figure_1, method: svm_rce, n_genes: 1000, n_clusters: 300, reduction: 0.3, report_levels: true}
  - {name: restarts_1, method: svm_rce, restarts: 1}
  - {name: restarts_10, method: svm_rce, restarts: 10}
  - {name: restarts_100, method: svm_rce, restarts: 100}
gene_counts: [20]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {folds: 10, repeats: 3}
jobs: {share_selectors: true, folds: 101}
