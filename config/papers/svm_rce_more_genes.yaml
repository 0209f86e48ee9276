# Yousef et al. 2007: larger starting sets. The measure is a mean over all levels, so five repeats will do.
datasets:
  - {name: leukemia_3571, scale: as_is, group: none, batch: none}
  - {name: prostate, scale: as_is, group: none, batch: none}
selectors:
  - {name: from_300, method: svm_rce, n_genes: 300, report_levels: true}
  - {name: from_500, method: svm_rce, n_genes: 500, report_levels: true}
  - {name: from_1000, method: svm_rce, n_genes: 1000, report_levels: true}
gene_counts: [20]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {folds: 10, repeats: 5}
jobs: {share_selectors: true, folds: 101}
