# What nestedcv does: cv.glmnet, with its defaults, in each outer fold that benchmarks/speed/race.py saved.
# For each fold it prints the processor seconds and then the calls. It begins no fold after the given seconds.
suppressMessages(library(glmnet))
y <- factor(scan("race.y", quiet = TRUE))
x <- matrix(readBin("race.x", "double", file.size("race.x") / 8), length(y), byrow = TRUE)
family <- if (nlevels(y) > 2) "multinomial" else "binomial"
seconds_left <- as.numeric(commandArgs(trailingOnly = TRUE))
set.seed(0)
for (line in readLines("race.tests")) {
  is_test <- seq_along(y) %in% (scan(text = line, quiet = TRUE) + 1)
  used <- sum(system.time(gcFirst = FALSE, {
    fit <- suppressWarnings(cv.glmnet(x[!is_test, ], y[!is_test], family = family))
    calls <- if (any(is_test)) predict(fit, x[is_test, , drop = FALSE], s = "lambda.min", type = "class")
  })[1:2])
  cat(used, calls, "\n")
  if ((seconds_left <- seconds_left - used) < 0) break
}
