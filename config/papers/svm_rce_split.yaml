# Yousef et al. 2007: Golub's 38 training and 34 test samples, from the top 500 genes.
datasets:
  - {name: leukemia, scale: as_is, group: none, batch: none}
selectors:
  - {name: svm_rce, n_genes: 500}
  - {name: svm_rfe, prefilter: 500}
  - {name: pda_rfe, prefilter: 500}
gene_counts: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 32, 50, 100]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {scheme: fixed}
jobs: {share_selectors: true, folds: 101}
