method: DKBCGS
citation: Liu et al. 2018, "Feature selection of gene expression data for Cancer classification using double RBF-kernels"
protocol: >-
  As we read the paper, z-scores, kernel and genes come from all samples, and the classifier alone is cross-validated in
  ten folds. A grid search sets the classifier, and the best of all settings and of 1 to 50 genes is reported. The paper
  gives no grid, so it is ours: 36 settings for the SVM with the double kernel, and 5 for kNN. The unbiased figure learns
  everything inside each training fold, and is corrected for choosing the setting and the gene count. The text uses
  colon only for figures, so it decides no claim. Nor do gastric and lung, which stand in for data that could not be
  identified and try nine gene counts.

stand_ins: [gastric, lung]
groups:
  two-class: [dlbcl, gastric]
  multi-class: [lymphoma, lung]
grid:  # each list rises
  gamma: [0.001, 0.01, 0.1, 1]  # every pair of them
  c: [0.5, 0.9]
  C: [1, 10, 100]
  neighbours: [1, 3, 5, 7, 9]

claims:
  perfect:
    source: discussion, on Table 2
    published: 100%
    criterion: No sample is wrong.
  two_class_best:
    claim: DKBCGS is the most accurate with the SVM, two classes
    central: true
    source: conclusion
    published: best
    criterion: It is a point ahead of every rival.
  near_mrmr:
    claim: With kNN, DKBCGS is at most slightly behind mRMR
    source: discussion, on Table 2
    published: slightly behind
    criterion: It is at most 3 points behind.
  multi_class_best:
    source: comparison of multiclass data sets
    published: best
    criterion: It is a point ahead of every rival, with both classifiers.
  beats_kbcgs:
    claim: DKBCGS is more accurate than KBCGS
    central: true
    source: discussion, on Table S1
    published: better
    criterion: It is a point ahead in the mean over data sets and both classifiers.
  error_falls:
    claim: DKBCGS's error falls steeply from 1 to 20 genes
    source: Figure 3
    published: a large fall
    criterion: The mean error over data sets and both classifiers at least halves.
  iterations:
    claim: DKBCGS converges in fewer iterations than KBCGS
    source: gene ranking and selection
    published: fewer
    criterion: Its median over training folds is lower on each data set.
  quick:
    claim: Run time of DKBCGS, two classes
    source: discussion, on Table 2
    published: under 0.1 s
    criterion: &times These are times of genesift's code, which cannot decide a claim about the authors'.
  quickest:
    claim: DKBCGS is the fastest selector, two classes
    source: discussion, on Table 2
    published: fastest, but for mRMR on DLBCL
    criterion: *times
  enriched:
    claim: DKBCGS's top 50 genes on DLBCL are enriched in biological processes
    source: Figure 5
    published: terms at p below 0.001
    criterion: >-
      More GO terms than for the median random list have an uncorrected p below 0.001, against all of the library's genes.
    level: 0.001
  mean_p:
    claim: Mean t-test p-value of DKBCGS's top 50 genes on gastric
    source: differential gene expression analysis
    published: mean p 0.023
    needs: the paper's gastric data

figures:
  figures_1_2_kernels: Figures 1 and 2. A second, wider kernel gives the mixture a long tail.
  figure_3_errors: Figure 3. Error of DKBCGS's top genes, as the mean of the SVM and kNN at their best settings.
  figure_4_components: >-
    Figure 4. Principal components; black marks are the class means. These samples chose the genes, so a clean split
    is no proof of accuracy. That holds for Figures 6, 8 to 10 and S1 too.
  figure_5_enrichment_map: >-
    Figure 5. Up to 25 GO terms of the top 50 genes, with an uncorrected p below 0.001 against all of the library's genes. Those
    that are significant after correction are filled.
  figure_6_heat_maps: Figure 6. The top 9 genes beside 9 random ones.
  figure_7_roc: >-
    Figure 7. ROC curves of the SVM. Under the paper's protocol each has its most accurate gene count and setting; held
    out, 50 genes and the default setting.
  figure_8_heat_maps: Figure 8. The top 20 genes beside 20 random ones.
  figure_9_quantiles: >-
    Figure 9. Normal quantile plots of Welch's t. The paper's test is paired, but few of the stand-in's samples are.
  figure_10_histograms: Figure 10. Welch's t and its p-value.
  figure_s1_levels: >-
    Figure S1. The top 50 genes of each selector, in normal and in diseased samples. The text says what it shows but not
    how, so the form is ours.
tables:
  table_2_two_class: >-
    Table 2. The best of the grid and of 1 to 50 genes; the accuracy of 50 genes with the default setting; and the unbiased
    accuracy.
  table_3_multi_class: Table 3. The same for more classes; TPR and TNR are means over the classes.
  costs: Median processor time of a fit, with the kernel given and with its grid search, and median iterations.
  enrichment: The best GO terms on DLBCL, against all of the library's genes. The unbiased p-value is against the measured genes.
