method: REDISC
citation: Zeng et al. 2008, "Dimension reduction with redundant gene elimination for tumor classification"
protocol: >-
  10 x 10 cross-validation on colon and leukemia, with a linear SVM after PLS or PCA, at each delta from 0.1 to 0.9.
  A case is one data set with one extractor, so there are four. The paper gives no component counts: PLS keeps 3,
  and PCA 80% of the variance. Our RELIC walks the genes in column order, without labels.
  Its five numbered results are checked as its prose states them, by balanced accuracy.

claims:
  reduction:
    claim: Both filters remove most genes
    source: result 1
    published: far fewer genes
    criterion: Averaged over delta, each filter keeps under half of each data set's genes.
    largest_share: 0.5
  compact:
    claim: REDISC keeps fewer genes than RELIC at the same delta
    source: result 1
    published: fewer
    criterion: It keeps fewer at every delta on both data sets.
  smallest_delta:
    claim: RELIC is the more accurate at delta 0.1
    source: result 2
    published: always
    criterion: RELIC is a point ahead in all four cases.
  larger_deltas:
    claim: REDISC is the more accurate at larger deltas
    source: result 2
    published: REDISC ahead
    criterion: Averaged over delta 0.2 to 0.9, REDISC is a point ahead in all four cases.
  on_average:
    claim: REDISC is more accurate than RELIC on average
    central: true
    source: result 2
    published: REDISC ahead
    criterion: REDISC is a point ahead in the mean over all deltas and cases.
  peak:
    claim: At each filter's best delta, REDISC uses fewer genes
    source: result 3
    published: fewer
    criterion: It uses fewer in all four cases.
  redisc_helps:
    central: true
    source: result 4
    published: with PLS and with PCA
    criterion: Its best delta is a point ahead of extraction alone with both.
  relic_hurts:
    claim: RELIC does not improve PCA on leukemia
    source: result 4
    published: no gain
    criterion: Its best delta gains less than a point over extraction alone.
  no_best_delta:
    claim: No delta is best everywhere
    source: result 5
    published: none
    criterion: Neither filter has one delta that is best in all four cases.
  pls_gains_more:
    claim: PLS gains far more from REDISC than PCA does
    source: discussion, point 3
    published: far more
    criterion: At REDISC's best delta, PLS gains twice as much as PCA, and at least a point more, on both data sets.

figures:
  figure_1_genes: Figure 1. Genes kept, as the mean over training folds.
  figure_2_colon: Figure 2. Balanced accuracy on colon, shaded one standard deviation over repeats.
  figure_3_leukemia: Figure 3. The same on leukemia.
tables:
  table_1_colon_pls: Table 1. PLS on colon. Accuracy is what the paper calls correction.
  table_2_colon_pca: Table 2. PCA on colon.
  table_3_leukemia_pls: Table 3. PLS on leukemia.
  table_4_leukemia_pca: Table 4. PCA on leukemia.
