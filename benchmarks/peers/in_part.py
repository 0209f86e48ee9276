"""Estimates the time of peers that would take hours, from a part of their work. Each returns seconds, and no genes."""

import time
from functools import partial

import numpy as np

from benchmarks.peers import svm

_STRIDE = 5  # every so many elimination steps, one is timed


def svm_rfe_by_tenths(X, y):
    return _elimination_seconds(X, partial(svm.squared_weights, y=y)), None


def svm_rce(X, y):
    """Every level is run, but a cluster is scored on one of its 15 splits."""
    scoring = []

    def score_one_split(values, labels, splits):
        seconds, accuracy = _timed(svm.accuracy, values, labels, splits[:1])
        scoring.append(seconds * (len(splits) - 1))
        return accuracy

    return _timed(svm.svm_rce, X, y, score=score_one_split)[0] + sum(scoring), None


def rsgsa(X, y):
    """The first stage in full, then one machine of one resample, which stands for 10 x 10."""
    rng = np.random.default_rng(0)
    first_stage, followers = _timed(svm.correlation_leaders, X)
    balanced, labels = svm.smote(X[:, sorted(followers)], y, rng)
    rows = svm.resample(labels, rng)
    importance = partial(svm.noisy_importance, y=labels[rows], n_svms=1, rng=rng)
    return first_stage + 100 * _elimination_seconds(balanced[rows], importance), None


def _elimination_seconds(X, importance):
    """The steps between those that are timed are interpolated, on a log scale."""
    sizes, genes = svm.tenths(X.shape[1], 1)[:-1], np.arange(X.shape[1])
    steps, seconds = range(0, len(sizes), _STRIDE), []
    for step in steps:
        genes = genes[: sizes[step]]
        took, values = _timed(importance, X.take(genes, axis=1))
        genes = genes[np.argsort(-values)]
        seconds.append(took)
    return np.exp(np.interp(range(len(sizes)), steps, np.log(seconds))).sum()


def _timed(function, *arguments, **keywords):
    start = time.process_time()
    result = function(*arguments, **keywords)
    return time.process_time() - start, result
