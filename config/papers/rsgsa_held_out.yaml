# The studies of RSGSA's accuracy, with the genes chosen inside each training fold.
datasets:
  - {name: colon, scale: as_is, group: none, batch: none}
  - {name: cns, scale: as_is, group: none, batch: none}
  - {name: leukemia, scale: as_is, group: none, batch: none}
  - {name: breast, scale: as_is, group: none, batch: none}
  - {name: leukemia_3c, scale: as_is, group: none, batch: none}
  - {name: leukemia_4c, scale: as_is, group: none, batch: none}
  - {name: mll, scale: as_is, group: none, batch: none}
  - {name: srbct, scale: as_is, group: none, batch: none}
selectors: [{name: rsgsa, prefilter: none, tol: 0}, svm_rfe, relieff, kl_divergence, gain_ratio, symmetric_uncertainty]
gene_counts: [50, 100, 150, 200]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}, {name: random_forest, n_estimators: 20, class_weight: null}, knn]
cv: {folds: 10, repeats: 1}
jobs: {share_selectors: true, folds: 101}
