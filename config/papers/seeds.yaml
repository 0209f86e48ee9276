# Not a study: with how many seeds each study's claims are judged. The first is the study's own.
# The others run only the data sets and selectors that are named here, if any are.
redisc_sweep:
  seeds: 3
svm_rce_table:
  seeds: 5
  selectors: [svm_rce, svm_rfe, pda_rfe]
svm_rce_more_genes:
  seeds: 3
  selectors: [from_300, from_1000]
svm_rce_split:
  seeds: 20
  selectors: [svm_rce]
rsgsa_published:
  seeds: 3
  datasets: [leukemia_3c, leukemia_4c, mll, srbct]  # the two-class claims miss by far more than a seed moves them
  selectors: [rsgsa, svm_rfe, relieff, kl_divergence, gain_ratio, symmetric_uncertainty]
rsgsa_classifiers:
  seeds: 10
  selectors: [rsgsa]
dkbcgs_published:
  seeds: 5
  datasets: [dlbcl, lymphoma]
