# rsgsa_published.yaml with the genes chosen inside each training fold.
datasets:
  - {name: colon, scale: as_is}
  - {name: cns, scale: as_is}
  - {name: leukemia, scale: as_is}
  - {name: leukemia_3c, scale: as_is}
  - {name: leukemia_4c, scale: as_is}
  - {name: mll, scale: as_is}
  - {name: srbct, scale: as_is}
selectors: [rsgsa, svm_rfe, relieff, kl_divergence, gain_ratio, symmetric_uncertainty]
gene_counts: [50, 100, 150, 200]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {folds: 10, repeats: 1}
jobs: {share_selectors: true, folds: 101}
