# Every selector with both linear classifiers on eight published data sets.
# benchmarks/comparison.py turns the results into the table in docs/methods.md.
datasets:
  - name: colon
  - name: leukemia
  - name: prostate
  - name: dlbcl
  - name: srbct
  - name: mll
  - name: lymphoma
  - name: leukemia_3c
selectors:
  - moderated_lda
  - redisc
  - relic
  - svm_rce
  - svm_rfe
  - pda_rfe
  - rsgsa
  - kbcgs
  - dkbcgs
  - t_test
  - fisher_score
  - kruskal_wallis
  - chi_square
  - info_gain
  - gain_ratio
  - symmetric_uncertainty
  - kl_divergence
  - relieff
  - mrmr
gene_counts: [10, 50]
extractors: [none]
classifiers: [linear_svm, shrinkage_lda]
cv: {folds: 10, repeats: 5}
gene_sets: []
jobs: {share_selectors: true}
