method: RSGSA
citation: Saha et al. 2021, "A robust and stable gene selection algorithm based on graph theory and machine learning"
protocol: >-
  Each selector ranks the genes of ten resamples, each 80% of the samples drawn with replacement. The Jaccard index
  compares the ten lists. Informedness is the mean over ten folds of all samples, which include those that chose the
  genes; the unbiased figure chooses genes inside each training fold. Gain is RSGSA's excess over a rival as a share
  of the rival's value, averaged over data sets. Seven of the paper's ten data sets are available. The paper names no
  background for enrichment: we take all of a library's genes, and the measured genes for the unbiased figure.
  Our disease and pathway libraries are not the paper's, and under half of colon's genes have a symbol.

groups:
  two-class: [colon, cns, leukemia]  # the paper's D1 to D3, of D1 to D5
  multi-class: [leukemia_3c, leukemia_4c, mll, srbct]  # D6, D7, D9 and D10, of D6 to D10

claims:
  two_class_stability:
    claim: RSGSA is the most stable on each two-class set
    source: results, on Table 2
    published: best on all but D5
    criterion: &best Averaged over gene counts, no rival is ahead on any of the data sets.
    best: {group: two-class, measure: jaccard}
  two_class_accuracy:
    claim: RSGSA is the most accurate on each two-class set
    source: results, on Table 2
    published: best on all but D4
    criterion: *best
    best: {group: two-class, measure: informedness}
  multi_class_stability:
    claim: RSGSA is the most stable on each multi-class set
    source: results, on Table 3
    published: best on all but D8
    criterion: *best
    best: {group: multi-class, measure: jaccard}
  multi_class_accuracy:
    claim: RSGSA is the most accurate on each multi-class set
    source: results, on Table 3
    published: best on all but D8
    criterion: *best
    best: {group: multi-class, measure: informedness}
  two_class_stability_gain:
    claim: Gain in stability over SVM-RFE, two classes
    source: results, on Figure 2
    published: 26% to 48%
    criterion: &gain Averaged over gene counts, the gain reaches the low end of the published range.
    gain: {group: two-class, measure: jaccard, rival: svm_rfe, least: 0.26}
  two_class_accuracy_gain:
    claim: Gain in informedness over SVM-RFE, two classes
    source: results, on Figure 2
    published: 4% to 7%
    criterion: *gain
    gain: {group: two-class, measure: informedness, rival: svm_rfe, least: 0.04}
  multi_class_stability_gain:
    claim: Gain in stability over gain ratio, more classes
    source: results, on Table 3
    published: 15% to 27%
    criterion: *gain
    gain: {group: multi-class, measure: jaccard, rival: gain_ratio, least: 0.15}
  multi_class_accuracy_gain:
    claim: Gain in informedness over SVM-RFE, more classes
    source: results, on Table 3
    published: 2% to 3%
    criterion: *gain
    gain: {group: multi-class, measure: informedness, rival: svm_rfe, least: 0.02}
  classifiers:
    claim: SVM, random forest and kNN do equally well on RSGSA's genes
    source: Figure 3
    published: equal
    criterion: Averaged over gene counts, their informedness differs by at most 0.06, or 3 points of balanced accuracy.
    largest_gap: 0.06
  heaviest_weights:
    claim: Coefficient of variation of the 10 heaviest genes' weights in one step
    source: Figure 4
    published: 4% to 15%
    criterion: &variation The median of the ten lies in the published range.
    range: [0.04, 0.15]
  lightest_weights:
    claim: Coefficient of variation of the 10 lightest genes' weights in one step
    source: Figure 4
    published: 60% to 170%
    criterion: *variation
    range: [0.6, 1.7]
  top_genes:
    claim: RSGSA's top three genes on colon
    source: biological significance, on Table 4
    published: TCF7, TPM4, ACTB
    criterion: Each of them that our annotation names is in our top 10.
    symbols: [TCF7, TPM4, ACTB]
  go_bp:
    claim: GO biological processes enriched in colon's top 100 genes
    source: biological significance, on Table 5
    published: 104 terms (Benjamini-Hochberg)
    criterion: &terms At least half as many terms pass 0.05 after the same correction.
    terms: 104
    correction: p_bh
  disease:
    claim: Diseases enriched in colon's top 100 genes
    source: biological significance, on Table 6
    published: 17 terms (Benjamini-Hochberg)
    criterion: *terms
    terms: 17
    correction: p_bh
  pathways:
    claim: Pathways enriched in colon's top 100 genes
    source: biological significance, on Table 7
    published: 23 terms (Bonferroni)
    criterion: *terms
    terms: 23
    correction: p_bonferroni

figures:
  figure_1_means: Figure 1. Means over the data sets.
  figure_2_gains: >-
    Figure 2. RSGSA's gain over each rival. Held out, it is the gain in the mean over data sets, since a share of
    a value near zero, as on cns, means nothing.
  figure_3_classifiers: Figure 3. Three classifiers on each selector's genes.
  figure_4_weights: >-
    Figure 4. The first step of one elimination on all samples: absolute L1-normalised weights of ten SVMs, each with
    3% of its labels flipped. Only the leaders of groups of correlated genes take part.
tables:
  table_2_two_class: Table 2. Two-class data sets.
  table_3_multi_class: Table 3. Multi-class data sets.
  gains: The values of Figure 2, as shares.
  classifiers: The values of Figure 3.
  table_4_top_genes: Table 4. RSGSA's top 10 genes on all samples of colon.
  table_5_go_bp: >-
    Table 5. GO biological processes, against all of the library's genes. The unbiased p-value is against the measured
    genes, and is empty for a term with under 10 of them.
  table_6_disease: Table 6. Diseases, from Jensen DISEASES in place of the Disease Ontology.
  table_7_pathways: Table 7. Pathways, from Reactome and WikiPathways in place of ConsensusPathDB.
