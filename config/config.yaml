# The example study, which runs offline. config/README.md describes every key.
datasets:
  - name: example_leukemia
  - name: example_colon

selectors: [moderated_lda, t_test, svm_rfe, svm_rce, rsgsa, redisc, relic, kbcgs, dkbcgs]
gene_counts: [5, 10, 20, 50, 100]
extractors: [none, pls]
classifiers: [linear_svm, shrinkage_lda]
cv: {folds: 10}
gene_sets: [example_go_bp]
