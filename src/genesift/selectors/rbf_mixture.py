"""The kernel of KBCGS and DKBCGS, and its choice by cross-validation inside the training set."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.dealing import assign_folds
from genesift.kernels.kernel_clustering import kernel_distances
from genesift.selectors.training_set import TrainingSet

_INNER_FOLDS = 5
_PANEL_SIZE = 50  # the paper's largest


class Mixture(NamedTuple):
    """The kernel `c * rbf(gamma1) + (1 - c) * rbf(gamma2)`, on z-scores."""

    gamma1: float
    gamma2: float
    c: float


def distances_under(mixtures: Sequence[Mixture], data: TrainingSet) -> Iterator[Floats]:
    """Each gene's distance from its class means under each mixture; infinite for a constant gene."""
    varies = ~data.is_constant
    precisions = np.divide(1, data.deviations**2, out=np.zeros(data.n_genes), where=varies)
    single: dict[float, Floats] = {}
    for run in _tenfold_runs({gamma for mixture in mixtures for gamma in mixture[:2]}):
        single |= zip(
            run, kernel_distances(data.X, data.y, data.means, run[0] * precisions, len(run)), strict=True
        )
    for gamma1, gamma2, c in mixtures:
        yield np.where(varies, c * single[gamma1] + (1 - c) * single[gamma2], np.inf)


def _tenfold_runs(gammas: set[float]) -> list[list[float]]:
    """Runs in which each gamma is ten times the last. One pass over the values serves a whole run."""
    runs: list[list[float]] = []
    for gamma in sorted(gammas):
        if runs and math.isclose(gamma, 10 * runs[-1][-1], rel_tol=1e-15):
            runs[-1].append(gamma)
        else:
            runs.append([gamma])
    return runs


def choose_mixture(mixtures: Sequence[Mixture], data: TrainingSet) -> Mixture:
    """The mixture whose top genes have the best inner balanced accuracy; among equals, the first."""
    if len(mixtures) == 1:
        return mixtures[0]
    folds = assign_folds(data.y, data.groups, _INNER_FOLDS, np.random.default_rng(0))
    n_right = np.sum([_count_right(mixtures, data, folds == fold) for fold in np.unique(folds)], axis=0)
    return mixtures[(n_right / data.sizes).sum(axis=1).argmax()]


def _count_right(mixtures: Sequence[Mixture], data: TrainingSet, held_out: Bools) -> Floats:
    """Right predictions of the held-out samples, summed over panel sizes, as (mixtures, classes)."""
    n_right = np.zeros((len(mixtures), data.n_classes))
    classes, codes = np.unique(data.y[~held_out], return_inverse=True)
    if len(classes) < 2:
        return n_right
    inner = TrainingSet.of(data.X[~held_out], codes)
    X_test, y_test = data.X[held_out], data.y[held_out]
    by_panel: dict[bytes, Floats | Ints] = {}  # similar kernels often choose the same genes
    for tally, distances in zip(n_right, distances_under(mixtures, inner), strict=True):
        if (key := (genes := _nearest_genes(distances)).tobytes()) not in by_panel:
            is_right = classes[_nearest_centroids(inner, genes, X_test)] == y_test
            by_panel[key] = np.bincount(y_test, is_right.sum(axis=0), data.n_classes)
        tally += by_panel[key]
    return n_right


def _nearest_genes(distances: Floats) -> Ints:
    size = min(_PANEL_SIZE, len(distances))
    genes = np.argpartition(distances, size - 1)[:size]
    genes = genes[np.argsort(distances[genes])]
    return genes[np.isfinite(distances[genes])]


def _nearest_centroids(train: TrainingSet, genes: Ints, X: Floats) -> Ints:
    """The class of each row of X from the first gene, the first two and so on, as (genes, samples)."""
    gaps = (X[:, None, genes] - train.means[:, genes]) / train.deviations[genes]
    return (gaps**2).cumsum(axis=2).argmin(axis=1).T
