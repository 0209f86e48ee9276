# Liu et al. 2018: z-scores, kernel and genes come from all samples, and only the classifier is cross-validated.
datasets:
  - {name: dlbcl, scale: as_is, group: none, batch: none}
  - {name: colon, scale: as_is, group: none, batch: none}
  - {name: gastric, scale: as_is, group: none, batch: none}
  - {name: lymphoma, scale: as_is, group: none, batch: none}
  - {name: lung, scale: as_is, group: none, batch: none}
selectors: [dkbcgs, kbcgs, chi_square, mrmr, relieff, info_gain, fisher_score, kruskal_wallis]
gene_counts: [50]  # the grid search takes the top 1 to 50 of these
extractors: [none]
classifiers: [{name: rbf_svm, kernel: double_rbf, class_weight: null}, knn]
cv: {scheme: select_on_all, folds: 10, repeats: 1}
gene_sets: [go_bp]
enrichment_genes: 50
jobs: {share_selectors: true, folds: 101}
