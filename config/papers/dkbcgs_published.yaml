# Liu et al. 2018: z-scores, kernel and genes come from all samples, and only the classifier is cross-validated.
datasets:
  - {name: dlbcl, scale: as_is}
  - {name: colon, scale: as_is}
  - {name: gastric, scale: as_is}
  - {name: lymphoma, scale: as_is}
  - {name: lung, scale: as_is}
selectors: [dkbcgs, kbcgs, chi_square, mrmr, relieff, info_gain, fisher_score, kruskal_wallis]
gene_counts: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
  26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50]
extractors: [none]
classifiers: [{name: rbf_svm, kernel: double_rbf, class_weight: null}, knn]
cv: {scheme: select_on_all, folds: 10, repeats: 1}
gene_sets: [go_bp]
enrichment_genes: 50
jobs: {share_selectors: true, folds: 101}
