method: DKBCGS
citation: Liu et al. 2018, "Feature selection of gene expression data for Cancer classification using double RBF-kernels"
protocol: >-
  As we read the paper, z-scores, kernel and genes come from all samples, the classifier alone is cross-validated in
  ten folds, and the best of 1 to 50 genes is reported. The unbiased figure learns everything inside each training fold
  and is corrected for choosing the gene count. The SVM has the double kernel and C = 1, and kNN has 5 neighbours.
  The paper's gastric and mixed-tumour data could not be identified: gastric and lung stand in for them and decide no
  verdict. Times are those of genesift's code, for all methods. The text does not say whether its 100% covers colon.

stand_ins: [gastric, lung]
groups:
  two-class: [dlbcl, colon, gastric]
  multi-class: [lymphoma, lung]

claims:
  perfect:
    source: discussion, on Table 2
    published: 100%
    criterion: Within 3 points.
  two_class_best:
    claim: DKBCGS is the most accurate with the SVM, two classes
    source: conclusion
    published: best
    criterion: No rival is ahead on any of the data sets.
  near_mrmr:
    claim: With kNN, DKBCGS is at most slightly behind mRMR
    source: discussion, on Table 2
    published: slightly behind
    criterion: It is at most 3 points behind on each data set.
  multi_class_best:
    source: comparison of multiclass data sets
    published: best
    criterion: No rival is ahead with either classifier.
  beats_kbcgs:
    claim: DKBCGS is more accurate than KBCGS
    source: discussion, on Table S1
    published: better
    criterion: It is ahead in the mean over data sets and both classifiers.
  iterations:
    claim: DKBCGS converges in fewer iterations than KBCGS
    source: gene ranking and selection
    published: fewer
    criterion: Its median over training folds is lower on each data set.
  quick:
    claim: Run time of DKBCGS, two classes
    source: discussion, on Table 2
    published: under 0.1 s
    criterion: With its kernel given, its median fit takes under 0.1 s on each data set.
    milliseconds: 100
  quickest:
    claim: DKBCGS is the fastest selector, two classes
    source: discussion, on Table 2
    published: fastest, but for mRMR on DLBCL
    criterion: With the kernels given, no rival but mRMR has a shorter median fit on any of the data sets.
  error_falls:
    claim: DKBCGS's error falls steeply from 1 to 20 genes
    source: Figure 3
    published: a large fall
    criterion: The mean error over data sets and both classifiers at least halves.
  enriched:
    claim: DKBCGS's top 50 genes on DLBCL are enriched in biological processes
    source: Figure 5
    published: terms at p below 0.001
    criterion: Some GO term has a Benjamini-Hochberg p below 0.001, against all of the library's genes.
    level: 0.001
  mean_p:
    claim: Mean t-test p-value of DKBCGS's top 50 genes on gastric
    source: differential gene expression analysis
    published: mean p 0.023
    needs: the paper's gastric data

figures:
  figures_1_2_kernels: Figures 1 and 2. A second, wider kernel gives the mixture a long tail.
  figure_3_errors: Figure 3. Error of DKBCGS's top genes, as the mean of the SVM and kNN.
  figure_4_components: >-
    Figure 4. Principal components; black marks are the class means. These samples chose the genes, so a clean split
    is no proof of accuracy. That holds for Figures 6 and 8 to 10 too.
  figure_5_enrichment_map: Figure 5. The best GO terms of the top 50 genes, against the measured genes.
  figure_6_heat_maps: Figure 6. The top 9 genes beside 9 random ones.
  figure_7_roc: Figure 7. ROC curves of the SVM. Under the paper's protocol each has its best gene count; held out, 50 genes.
  figure_8_heat_maps: Figure 8. The top 20 genes beside 20 random ones.
  figure_9_quantiles: >-
    Figure 9. Normal quantile plots of Welch's t. The paper's test is paired, but few of the stand-in's samples are.
  figure_10_histograms: Figure 10. Welch's t and its p-value.
tables:
  table_2_two_class: Table 2. The best of 1 to 50 genes, and the unbiased accuracy.
  table_3_multi_class: Table 3. The same for more classes; TPR and TNR are means over the classes.
  costs: Median processor time of a fit, with the kernel given and with its grid search, and median iterations.
  enrichment: The best GO terms on DLBCL, against all of the library's genes. The unbiased p-value is against the measured genes.
