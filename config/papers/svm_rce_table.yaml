# Yousef et al. 2007, Table 1. The gene counts are the table's, and 20 for the heat maps.
datasets:
  - {name: leukemia_3571, scale: as_is}
  - {name: prostate, scale: as_is}
selectors:
  - {name: svm_rce, n_genes: 300, report_levels: true}
  - {name: svm_rfe, prefilter: 300}
  - {name: pda_rfe, prefilter: 300}
gene_counts: [8, 11, 12, 20, 32, 36, 100, 102, 104]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {folds: 10, repeats: 10}
jobs: {share_selectors: true, folds: 101}
