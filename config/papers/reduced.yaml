# Not a study: what `papers: reduced` changes in the studies whose file names match each pattern.
"*":
  datasets: [{name: example_leukemia, scale: as_is, group: none, batch: none}]
  cv: {folds: 2, repeats: 2}
svm_rce_split:
  cv: {scheme: k_fold, repeats: 1}  # the example has no published test set
rsgsa_classifiers: &few_trees
  classifiers: [linear_svm, {name: random_forest, n_estimators: 3}, knn]
rsgsa_supplement: *few_trees
rsgsa_held_out: *few_trees
