# Yousef et al. 2007, Table 1. The gene counts are those of its SVM-RFE and PDA-RFE.
datasets:
  - {name: leukemia_3571, scale: as_is, group: none, batch: none}
  - {name: prostate, scale: as_is, group: none, batch: none}
selectors:
  - {name: svm_rce, n_genes: 300, report_levels: true}
  - {name: svm_rfe, prefilter: 300}
  - {name: pda_rfe, prefilter: 300}
gene_counts: [8, 11, 32, 36, 102, 104]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {folds: 10, repeats: 10}
jobs: {share_selectors: true, folds: 101}
