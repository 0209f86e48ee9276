# Saha et al. 2021, Figure 3. It takes three resamples, since forests cost more than all else here.
datasets:
  - {name: colon, scale: as_is}
selectors: [rsgsa, svm_rfe, relieff, kl_divergence, gain_ratio, symmetric_uncertainty]
gene_counts: [50, 100, 150, 200]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}, random_forest, knn]
cv: {scheme: resample, folds: 10, repeats: 3}
jobs: {share_selectors: true, folds: 16}
