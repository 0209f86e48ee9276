# Every selector with the linear classifiers, on twelve published data sets. benchmarks/comparison_data.py fetches
# the last three, and benchmarks/comparison.py turns the results into the tables in docs/methods_compared.md.
datasets:
  - name: colon
  - name: leukemia
  - name: prostate
  - name: dlbcl
  - name: srbct
  - name: mll
  - name: lymphoma
  - name: leukemia_3c
  - name: breast
  - name: platelets
    expression: GSE68086_TEP_data_matrix.txt.gz
    samples: GSE68086_series_matrix.txt
    label: cancer type
  - name: lymphoma_7c
    expression: Lymphoma96x4026+9classes.arff
    classes: [ABB, CLL, DLBCL, FL, RAT, RBB, TCL]  # the other two have two samples each
  - name: nci60
    expression: nci60.tsv
    samples: nci60_samples.tsv
    label: origin
    scale: log
    classes: [BREAST, CNS, COLON, LEUKEMIA, MELANOMA, NSCLC, OVARIAN, RENAL]  # those with five lines or more
selectors:
  - moderated_lda
  - lasso
  - shrunken_centroids
  - redisc
  - relic
  - svm_rce
  - svm_rfe
  - pda_rfe
  - rsgsa
  - {name: rsgsa_exact, method: rsgsa, tol: 0}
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
classifiers: [linear_svm, shrinkage_lda, logistic]
cv: {folds: 5, repeats: 3}
gene_sets: []
jobs: {share_selectors: true}
