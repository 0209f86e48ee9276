method: RSGSA
citation: Saha et al. 2021, "A robust and stable gene selection algorithm based on graph theory and machine learning"
protocol: >-
  Each selector ranks the genes of ten resamples, each 80% of the samples drawn with replacement. The Jaccard index
  compares the ten lists. Informedness is the mean over ten folds of all samples, which include those that chose the
  genes; the unbiased figure chooses genes inside each training fold. Gain is RSGSA's excess over a rival as a share
  of the rival's value, averaged over data sets. Eight of the paper's ten data sets are available. Enrichment follows
  the paper's clusterProfiler: the background is all of a library's genes, and only terms that hold a listed gene count in
  the correction. The unbiased figure has the measured genes as its background, and counts every term.
  Under half of colon's genes have a symbol. The three genes that the paper names each stand one column before a gene
  that ranks high here, so we infer that its names are one column off, and show results with shifted names too.

groups:
  two-class: [colon, cns, leukemia, breast]  # the paper's D1 to D4, of D1 to D5
  multi-class: [leukemia_3c, leukemia_4c, mll, srbct]  # D6, D7, D9 and D10, of D6 to D10
readings:  # of what the paper leaves open: the selectors of config/papers/rsgsa_readings.yaml to compare
  as in the other tables: [rsgsa, svm_rfe]
  a soft margin (C = 0.001): [rsgsa_soft, svm_rfe_soft]
  steps of 20%: [rsgsa_coarse, svm_rfe_coarse]
  one flipped label: [rsgsa_one_flip, svm_rfe]
  correlated genes kept: [rsgsa_unfiltered, svm_rfe]
  30 bootstraps: [rsgsa_30, svm_rfe]
libraries:  # with the paper's correction, and its number of significant terms
  go_bp: {title: GO biological processes, gene_sets: [go_bp_offline], correction: p_bh_hit_terms, terms: 104}
  disease: {title: Diseases (stand-in), gene_sets: [disease], correction: p_bh_hit_terms, terms: 17}
  pathways: {title: Pathways (stand-in), gene_sets: [reactome, wikipathways], correction: p_bonferroni, terms: 23}

claims:
  two_class_stability:
    claim: RSGSA is the most stable on each two-class set
    source: results, on Table 2
    published: best on all but D5
    criterion: &best Averaged over gene counts, it leads every rival on each data set, by 0.01 in Jaccard index or 0.02 in informedness.
    best: {group: two-class, measure: jaccard}
  two_class_accuracy:
    claim: RSGSA is the most accurate on each two-class set but breast
    source: results, on Table 2
    published: best on all but D4
    criterion: *best
    best: {group: two-class, measure: informedness, except: breast}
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
    central: true
    source: results, on Figure 2
    published: 26% to 48%
    criterion: &gain Averaged over gene counts, the gain reaches the low end of the published range.
    gain: {group: two-class, measure: jaccard, rival: svm_rfe, least: 0.26}
  two_class_accuracy_gain:
    claim: Gain in informedness over SVM-RFE, two classes
    central: true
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
    claim: Variation of the 10 heaviest weights
    source: Figure 4
    published: 4% to 15%
    criterion: &variation Their median coefficient of variation within one step lies in the published range.
    range: [0.04, 0.15]
  lightest_weights:
    claim: Variation of the 10 lightest weights
    source: Figure 4
    published: 60% to 170%
    criterion: *variation
    range: [0.6, 1.7]
  top_genes: &top_genes
    claim: RSGSA's top three genes on colon, by name
    source: biological significance, on Table 4
    published: TCF7, TPM4 and ACTB rank 1, 2, 3
    criterion: All three are in our top 50, the shortest list that the paper evaluates.
    symbols: [TCF7, TPM4, ACTB]
    top: 50
    names: own
  top_columns:
    <<: *top_genes
    claim: RSGSA's top three genes on colon, taken as the columns after those named
    central: true
    names: shifted
  go_bp: &go_bp
    claim: GO biological processes enriched in colon's top 100 genes
    source: biological significance, on Table 5
    published: 104 terms (Benjamini-Hochberg)
    criterion: At least half as many terms pass 0.05 after the same correction.
    library: go_bp
    names: own
  go_bp_shifted:
    <<: *go_bp
    claim: GO biological processes, with shifted names
    names: shifted
  disease: &disease
    claim: Diseases enriched in colon's top 100 genes
    source: biological significance, on Table 6
    published: 17 terms (Benjamini-Hochberg)
    needs: the Disease Ontology's gene sets, for which Jensen DISEASES stands in
    library: disease
    names: own
  disease_shifted:
    <<: *disease
    claim: Diseases, with shifted names
    names: shifted
  pathways: &pathways
    claim: Pathways enriched in colon's top 100 genes
    source: biological significance, on Table 7
    published: 23 terms (Bonferroni)
    needs: ConsensusPathDB, for which Reactome and WikiPathways stand in
    library: pathways
    names: own
  pathways_shifted:
    <<: *pathways
    claim: Pathways, with shifted names
    names: shifted

figures:
  figure_1_means: Figure 1. Means over the data sets.
  figure_2_gains: >-
    Figure 2. RSGSA's gain over each rival. Held out, it is the gain in the mean over data sets, since a share of
    a value near zero, as on cns, means nothing.
  figure_3_classifiers: Figure 3. Three classifiers on each selector's genes, from three resamples. A forest has 20 trees.
  classifiers_by_dataset: >-
    The same on RSGSA's genes of every data set, as the mean over gene counts. But for colon, the genes come from one resample.
  figure_4_weights: >-
    Figure 4. The first step of an elimination: absolute L1-normalised weights of ten SVMs, in the middle one of 20 draws.
    Only the leaders of groups of correlated genes take part.
  weights_by_draw: >-
    The same for all 20 draws. genesift's RSGSA has the 2-norm SVM and flips 3% of the balanced samples, which is two
    labels. The authors' probably had the 1-norm SVM, and 3% of colon's 62 samples, rounded down, is one label.
  term_counts: >-
    Significant terms in RSGSA's top 100 genes on colon, with a dot for each seed, beside random lists of 100. The background
    is all of a library's genes.
tables:
  table_2_two_class: Table 2. Two-class data sets.
  table_3_multi_class: Table 3. Multi-class data sets.
  gains: The values of Figure 2, as shares.
  readings: The Jaccard index, and RSGSA's gain in it as a share, under other readings of what the paper leaves open.
  classifiers: The supplement's Tables 5 and 6, and the values of Figure 3. Three classifiers on every data set.
  weights: The median coefficient of variation of the 10 heaviest and the 10 lightest weights, for each draw.
  table_4_top_genes: Table 4. RSGSA's top 10 genes on all samples of colon. Columns count from 1.
  table_5_go_bp: >-
    Table 5. GO biological processes, with the genes' own names and with shifted ones, against all of the library's genes.
    The unbiased p-value is against the measured genes, and is empty for a term with under 10 of them.
  table_6_disease: Table 6. Diseases, from Jensen DISEASES in place of the Disease Ontology.
  table_7_pathways: Table 7. Pathways, from Reactome and WikiPathways in place of ConsensusPathDB.
  term_counts: Significant terms for each seed and each random list.
