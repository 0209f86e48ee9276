# Saha et al. 2021: stability under other readings of what the paper leaves open.
datasets:
  - {name: colon, scale: as_is, group: none, batch: none}
  - {name: cns, scale: as_is, group: none, batch: none}
selectors:
  - {name: rsgsa, tol: 0}
  - svm_rfe
  - {name: rsgsa_soft, method: rsgsa, C: 0.001, tol: 0}
  - {name: svm_rfe_soft, method: svm_rfe, C: 0.001}
  - {name: rsgsa_coarse, method: rsgsa, step: 0.2, tol: 0}
  - {name: svm_rfe_coarse, method: svm_rfe, step: 0.2}
  - {name: rsgsa_one_flip, method: rsgsa, flip_share: 0.01, tol: 0}
  - {name: rsgsa_unfiltered, method: rsgsa, correlation: 1, tol: 0}
  - {name: rsgsa_30, method: rsgsa, n_bootstraps: 30, tol: 0}
gene_counts: [50, 100, 150, 200]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {scheme: resample, folds: 2, repeats: 10}
jobs: {share_selectors: true, folds: 101}
