# Saha et al. 2021: Figure 3, and the genes of colon. The paper gives no size for its forests.
# They cost more than all else here, so they are small and see three resamples.
datasets:
  - {name: colon, scale: as_is, group: none, batch: none}
selectors: [{name: rsgsa, prefilter: none, tol: 0}, svm_rfe, relieff, kl_divergence, gain_ratio, symmetric_uncertainty]
gene_counts: [50, 100, 150, 200]
extractors: [none]
classifiers: [{name: linear_svm, class_weight: null}, {name: random_forest, n_estimators: 20, class_weight: null}, knn]
cv: {scheme: resample, folds: 10, repeats: 3}
gene_sets: [go_bp_offline, disease, reactome, wikipathways]  # the first is from clusterProfiler's source
enrichment_genes: 100
jobs: {share_selectors: true, folds: 101}
