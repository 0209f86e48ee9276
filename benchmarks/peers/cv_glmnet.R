# For each split that benchmarks/choice.py saved: the size and the calls of cv.glmnet at lambda.1se and lambda.min.
suppressMessages(library(glmnet))
for (stem in commandArgs(trailingOnly = TRUE)) {
  y <- scan(paste0(stem, ".y"), quiet = TRUE)  # the training samples come first; a test sample has -1
  x <- matrix(readBin(paste0(stem, ".x"), "double", file.size(paste0(stem, ".x")) / 8), length(y), byrow = TRUE)
  train <- y >= 0
  classes <- factor(y[train])
  folds <- rep_len(1:5, sum(train))[rank(classes, ties.method = "first")]
  fit <- suppressWarnings(cv.glmnet(
    x[train, ], classes, weights = 1 / tabulate(classes)[classes], foldid = folds, nlambda = 50,
    family = if (nlevels(classes) > 2) "multinomial" else "binomial", type.multinomial = "grouped"
  ))
  for (rule in c("lambda.1se", "lambda.min")) {
    cat(fit$nzero[fit$lambda == fit[[rule]]], predict(fit, x[!train, ], s = rule, type = "class"), "\n")
  }
}
