# Zeng et al. 2008: redundancy filters ahead of PLS or PCA. The all-genes baseline is extraction alone.
datasets:
  - {name: colon, scale: as_is, group: none, batch: none}
  - {name: leukemia, scale: as_is, group: none, batch: none}
selectors:
  - {name: redisc_0.1, method: redisc, delta: 0.1}
  - {name: redisc_0.2, method: redisc, delta: 0.2}
  - {name: redisc_0.3, method: redisc, delta: 0.3}
  - {name: redisc_0.4, method: redisc, delta: 0.4}
  - {name: redisc_0.5, method: redisc, delta: 0.5}
  - {name: redisc_0.6, method: redisc, delta: 0.6}
  - {name: redisc_0.7, method: redisc, delta: 0.7}
  - {name: redisc_0.8, method: redisc, delta: 0.8}
  - {name: redisc_0.9, method: redisc, delta: 0.9}
  - {name: relic_0.1, method: relic, delta: 0.1}
  - {name: relic_0.2, method: relic, delta: 0.2}
  - {name: relic_0.3, method: relic, delta: 0.3}
  - {name: relic_0.4, method: relic, delta: 0.4}
  - {name: relic_0.5, method: relic, delta: 0.5}
  - {name: relic_0.6, method: relic, delta: 0.6}
  - {name: relic_0.7, method: relic, delta: 0.7}
  - {name: relic_0.8, method: relic, delta: 0.8}
  - {name: relic_0.9, method: relic, delta: 0.9}
gene_counts: [10]  # a study needs one; the paper's subset is `own`
extractors: [pls, pca]
classifiers: [{name: linear_svm, class_weight: null}]
cv: {folds: 10, repeats: 10}
jobs: {share_selectors: true, folds: 101}
