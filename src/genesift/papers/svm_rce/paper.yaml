method: SVM-RCE
citation: Yousef et al. 2007, "Recursive cluster elimination (RCE) for classification and feature selection from gene expression data"
protocol: >-
  10 x 10 cross-validation from the top 300 genes by t-test. The paper classifies a sample by its mean SVM score over
  the ten repeats, which measures an ensemble; the unbiased figure is the accuracy of one model. Its two CTCL and two
  head and neck data sets are not available, so leukemia stands in for the figures and claims that rest on them.

# Its Leukemia (I) is leukemia_3571.
table_1:
  leukemia_3571:
    svm_rce:
      - {clusters: 2, genes: 12, percent: 99}
      - {clusters: 3, genes: 32, percent: 98}
      - {clusters: 28, genes: 100, percent: 97}
    svm_rfe: [{genes: 11, percent: 96}, {genes: 32, percent: 96}, {genes: 102, percent: 97}]
    pda_rfe: [{genes: 8, percent: 96}, {genes: 32, percent: 96}, {genes: 104, percent: 96}]
  prostate:
    svm_rce:
      - {clusters: 2, genes: 8, percent: 87}
      - {clusters: 11, genes: 36, percent: 95}
      - {clusters: 32, genes: 100, percent: 93}
    svm_rfe: [{genes: 8, percent: 93}, {genes: 36, percent: 95}, {genes: 102, percent: 94}]
    pda_rfe: [{genes: 8, percent: 94}, {genes: 32, percent: 94}, {genes: 104, percent: 90}]

claims:
  accuracy:
    central: [leukemia_3571, svm_rce]
    source: Table 1
    criterion: All three are within 3 points, at the published numbers of clusters or, for the rivals, of genes.
  beats_rfe:
    claim: On leukemia, SVM-RCE's last two levels beat SVM-RFE at 11 and 32 genes
    central: true
    source: results, on Table 1
    published: by 3 and 2 points
    criterion: &half Each lead is at least half of the published one.
    lead: {dataset: leukemia_3571, winner: svm_rce, loser: svm_rfe, cells: 2}
  beats_pda:
    claim: On leukemia, SVM-RCE's last two levels beat PDA-RFE at 8 and 32 genes
    source: Table 1
    published: by 3 and 2 points
    criterion: *half
    lead: {dataset: leukemia_3571, winner: svm_rce, loser: pda_rfe, cells: 2}
  loses_on_prostate:
    claim: On prostate, SVM-RFE at 8 genes beats SVM-RCE's last level
    source: results, on Table 1
    published: by 6 points
    criterion: *half
    lead: {dataset: prostate, winner: svm_rfe, loser: svm_rce, cells: 1}
  beats_rfe_elsewhere:
    claim: On CTCL and on head and neck tumours, SVM-RCE beats SVM-RFE
    central: true
    source: Table 1
    published: by 2 to 11 points in 11 of 12 comparisons
    needs: the two CTCL and the two head and neck data sets
  last_level:
    source: Table 1
    criterion: The mean size is within a quarter of the published.
  more_genes:
    claim: SVM-RCE is slightly less accurate when it starts from more than 300 genes
    source: tuning and parameters
    published: by 1 to 2 points
    criterion: From 300 to 1,000 genes, the mean over levels and data sets falls by half a point to 3 points.
    least_loss: 0.005
  split_3:
    claim: Errors of SVM-RCE with 3 genes on leukemia's 34 test samples
    source: comparison with Li and Yang
    published: 1 error
    criterion: Its top 3 genes make no more errors.
    genes: 3
    errors: 1
  split_7:
    claim: Errors of SVM-RCE with 7 genes on leukemia's 34 test samples
    source: comparison with Li and Yang
    published: no error
    criterion: Its top 7 genes make no more errors.
    genes: 7
    errors: 0
  named_genes:
    claim: Errors of the three genes that the paper names, on the same samples
    source: comparison with Li and Yang
    published: 1 error, with KRT16, SELENBP1 and SUMO1
    criterion: With some choice of their probes, the SVM makes no more errors.
    symbols: [KRT16, SELENBP1, SUMO1]
    errors: 1
  cluster_accuracy:
    claim: Single clusters classify better as elimination goes on
    source: Figure 1
    published: from about 55% to about 95%
    needs: head and neck (I)
  spread:
    claim: SVM-RCE's accuracy varies less over folds than SVM-RFE's
    source: speed and stability
    published: standard deviation 0.04 to 0.07 against 0.20 to 0.23
    needs: head and neck (I)
  restarts:
    claim: 1, 10 and 100 K-means restarts give much the same top 20 genes
    source: speed and stability
    published: about 80% in common, at similar accuracy
    needs: head and neck (I)
  run_time:
    claim: Time for 10 x 10 cross-validation
    source: speed and stability
    published: SVM-RCE 9 hours, SVM-RFE 4 minutes
    needs: head and neck (I)

figures:
  table_1_accuracy: >-
    Table 1, published and measured. Grey bands reach 3 points either side of the published value. SVM-RCE is at the
    published numbers of clusters, with the published numbers of genes in brackets.
  split_errors: Errors on Golub's test set, from the top 500 genes of the training set.
  figure_1_levels: >-
    Figure 1. From 1,000 genes in 300 clusters, dropping 30% a level. All four lines are measured on the test folds.
  figure_2_heat_maps: >-
    Figure 2. The top 20 genes, clustered by correlation, and the samples by Ward's method. These samples chose
    the genes, so a clean split is no proof of accuracy.
  scaling: Classical multidimensional scaling of Euclidean distances on the top 20 genes. The same caution holds.
  spread: Accuracy of each repeat at Table 1's sizes, and its standard deviation over the folds.
tables:
  table_1: >-
    Table 1, with the accuracy of one model and its standard deviation over repeats and over folds, and the range over seeds.
  starting_genes: SVM-RCE's accuracy, as the mean over its levels, by the number of genes that it starts from.
  split_errors: Errors on the 34 test samples.
  levels: The values of Figure 1.
  restarts: >-
    Accuracy of the top 20 genes by number of K-means restarts, and the share of them that all three settings have
    in common, on all samples and as the mean over folds.
