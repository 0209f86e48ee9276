"""The lasso and shrunken centroids, from scikit-learn and from R. R times itself, so its start-up is left out."""

import subprocess
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestCentroid

from genesift import Lasso

_R_SCRIPT = """
options(warn = -1)
suppressMessages(library({package}))
y <- factor(scan("y", quiet = TRUE))
x <- matrix(readBin("x", "double", file.size("x") / 8), nrow = length(y))
genes <- t(x)
calls <- 0
start <- sum(proc.time()[1:2])
while ((seconds <- sum(proc.time()[1:2]) - start) < 0.5) {{
  capture.output(model <- {fit})
  calls <- calls + 1
}}
writeBin(c(seconds / calls, {scores}), "result")
"""


def _in_r(X, y, **parts):
    with TemporaryDirectory() as name:
        folder = Path(name)
        X.T.tofile(folder / "x")
        np.savetxt(folder / "y", y, "%d")
        (folder / "fit.R").write_text(_R_SCRIPT.format(**parts))
        subprocess.run(["Rscript", "fit.R"], cwd=folder, check=True)
        seconds, *scores = np.fromfile(folder / "result")
    return seconds, np.argsort(scores)[::-1][: np.count_nonzero(scores)]


glmnet_path = partial(
    _in_r,
    package="glmnet",
    fit="""glmnet(x, y, if (nlevels(y) == 2) "binomial" else "multinomial", type.multinomial = "grouped",
        standardize = FALSE, lambda.min.ratio = 0.01, dfmax = 49, pmax = 1000)""",
    scores="rowSums(sapply(c(model$beta), function(beta) beta[, ncol(beta)]^2))",
)
pamr_centroids = partial(
    _in_r,
    package="pamr",
    fit="pamr.train(list(x = genes, y = y), threshold = c(0, 1))",
    scores="with(model, apply(abs(scale((centroids - centroid.overall) / sd, FALSE, se.scale)), 1, max))",
)


def liblinear_at_the_last_penalty(X, y):
    """One fit, and no search: it is handed the penalty at which genesift's path ends. For two classes only.

    It penalises the intercept and stops early, so its lightest genes differ.
    """
    C = 1 / (len(y) * Lasso().fit(X, y).penalties_[-1])
    model, times = (
        LogisticRegression(C=C, l1_ratio=1, solver="liblinear", intercept_scaling=10, random_state=0),
        [],
    )
    while sum(times) < 0.5:
        start = time.process_time()
        sizes = np.abs(model.fit(X, y).coef_[0])
        times.append(time.process_time() - start)
    return min(times), np.argsort(-sizes)[: np.count_nonzero(sizes)]


def nearest_centroid(X, y):
    """ShrunkenCentroids' order."""
    return np.argsort(-np.abs(NearestCentroid(shrink_threshold=1e-9).fit(X, y).deviations_).max(axis=0))
