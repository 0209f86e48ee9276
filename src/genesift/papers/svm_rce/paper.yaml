method: SVM-RCE
citation: Yousef et al. 2007, "Recursive cluster elimination (RCE) for classification and feature selection from gene expression data"
protocol: >-
  10 x 10 cross-validation from the top 300 genes by t-test. The paper classifies a sample by its mean SVM score over
  the ten repeats, which measures an ensemble; the unbiased figure is the accuracy of one model. Its two CTCL and two
  head and neck data sets are not available. Our last levels are far larger than the paper's, so SVM-RCE's small
  panels are the top of its ranking: the best cluster first, and within it the genes of largest F.

# Table 1, as [genes, accuracy in percent]. Its Leukemia (I) is leukemia_3571.
table_1:
  leukemia_3571:
    svm_rce: [[12, 99], [32, 98], [100, 97]]
    svm_rfe: [[11, 96], [32, 96], [102, 97]]
    pda_rfe: [[8, 96], [32, 96], [104, 96]]
  prostate:
    svm_rce: [[8, 87], [36, 95], [100, 93]]
    svm_rfe: [[8, 93], [36, 95], [102, 94]]
    pda_rfe: [[8, 94], [32, 94], [104, 90]]
  CTCL (I):
    svm_rce: [[8, 100], [32, 100], [101, 100]]
    svm_rfe: [[9, 89], [32, 94], [102, 100]]
    pda_rfe: [[8, 92], [32, 92], [104, 95]]
  CTCL (II):
    svm_rce: [[8, 91], [34, 96], [104, 96]]
    svm_rfe: [[8, 84], [32, 85], [102, 87]]
    pda_rfe: [[8, 83], [33, 81], [108, 79]]
  head and neck (I):
    svm_rce: [[8, 100], [32, 100], [103, 100]]
    svm_rfe: [[8, 92], [32, 90], [102, 90]]
    pda_rfe: [[8, 89], [31, 96], [109, 96]]
  head and neck (II):
    svm_rce: [[9, 100], [32, 100], [103, 100]]
    svm_rfe: [[8, 98], [32, 98], [102, 98]]
    pda_rfe: [[8, 70], [32, 98], [102, 98]]

claims:
  cell:
    source: Table 1
    criterion: Within 3 points, with that many top genes, or with SVM-RCE's nearest level if its size is within a quarter.
  last_level:
    source: Table 1
    criterion: The mean size is within a quarter of the published.
  beats_rfe:
    claim: On leukemia, SVM-RCE beats SVM-RFE at about 12 and 32 genes
    source: results, on Table 1
    published: by 3 and 2 points
    criterion: SVM-RCE is ahead at both sizes.
  beats_pda:
    claim: On leukemia, SVM-RCE beats PDA-RFE at about 12 and 32 genes
    source: Table 1
    published: by 3 and 2 points
    criterion: SVM-RCE is ahead at both sizes.
  loses_on_prostate:
    claim: On prostate, SVM-RFE beats SVM-RCE at about 8 genes
    source: results, on Table 1
    published: by 6 points
    criterion: SVM-RFE is ahead.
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
  table_1_accuracy: Table 1, published and measured. Grey bands reach 3 points either side of the published value.
  split_errors: Errors on Golub's test set, from the top 500 genes of the training set.
  figure_1_levels: >-
    Figure 1. From 1,000 genes in 300 clusters, dropping 30% a level. All four lines are measured on the test folds.
  figure_2_heat_maps: >-
    Figure 2. The top 20 genes, clustered by correlation, and the samples by Ward's method. These samples chose
    the genes, so a clean split is no proof of accuracy.
  scaling: Classical multidimensional scaling of Euclidean distances on the top 20 genes. The same caution holds.
  spread: Accuracy of each repeat at Table 1's sizes, and its standard deviation over the folds.
tables:
  table_1: Table 1, with the accuracy of one model and its standard deviation over repeats and over folds.
  split_errors: Errors on the 34 test samples.
  levels: The values of Figure 1.
  restarts: >-
    Accuracy of the top 20 genes by number of K-means restarts, and the share of them that all three settings have
    in common, on all samples and as the mean over folds.
