"""Peers of the selectors that need no SVM. Each is `(X, y) -> genes, best first`.

X holds z-scores with no constant gene, and y class codes from 0. Each docstring says how far the
peer's result can be held against genesift's.
"""

import fast_select
import mrmrs
import numpy as np
import polars
from sklearn.feature_selection import SelectKBest, f_classif, mutual_info_classif


def _falling(scores):
    return np.argsort(-scores, kind="stable")


def _class_means(X, y):
    members = np.eye(y.max() + 1)[y]
    return members.T @ X / members.sum(axis=0)[:, None]


def select_k_best(X, y):
    """FisherScore's order. TTest's too, except that with two unequal classes Welch's t differs from F."""
    return _falling(SelectKBest(f_classif, k="all").fit(X, y).scores_)


def mutual_information(X, y):
    """InfoGain's quantity by another estimator (neighbours, not intervals): the top genes only overlap."""
    return _falling(mutual_info_classif(X, y, random_state=0))


def fast_select_relieff(X, y):
    """ReliefF's order, to single precision."""
    peer = fast_select.ReliefF(n_neighbors=10, discrete_limit=0, backend="cpu", n_jobs=1)
    return _falling(peer.fit(X, y).feature_importances_)


def fast_select_mrmr(X, y, n_genes=50):
    """MRMR's genes up to the first tie, which it breaks another way. It holds a genes x genes matrix."""
    levels = 1 + (X > 0.5).astype(np.int32) - (X < -0.5)
    return fast_select.mRMR(n_genes, method="MID", backend="cpu").fit(levels, y).top_features_


def mrmrs_mrmr(X, y, n_genes=50):
    """mRMR by another criterion (F over mean correlation): its genes only overlap with MRMR's.

    Set RAYON_NUM_THREADS and POLARS_MAX_THREADS before importing this module to hold it to one thread.
    """
    table = polars.from_numpy(X, schema=[str(gene) for gene in range(X.shape[1])], orient="row")
    chosen = mrmrs.mrmr(table, polars.Series(y), n_genes, "classification")
    return np.array([int(feature.name) for feature in chosen])


def numpy_redisc(X, y, delta=0.7):
    """REDISC's survivors, in its order."""
    means = _class_means(X, y)
    if len(means) == 2:
        errors = (means[y] - means[1 - y]) * (X - X.mean(axis=0)) <= 0
    else:
        own = np.abs(X - means[y])
        errors = np.zeros(X.shape, dtype=bool)
        for k, mean in enumerate(means):
            errors |= (np.abs(X - mean) <= own) & (y != k)[:, None]
    n_errors = errors.sum(axis=0)
    order = np.lexsort((-f_classif(X, y)[0], n_errors))
    waiting = order[(len(y) - n_errors[order]) * len(means) > len(y)]
    rows = errors.T[waiting].astype(np.float32)
    kept = []
    while len(waiting):
        gene, shared = waiting[0], rows[1:] @ rows[0]
        kept.append(gene)
        disc = shared.astype(float) / n_errors[gene] if n_errors[gene] else np.ones(len(shared))
        waiting, rows = _keep(disc <= delta, waiting[1:], rows[1:])
    return np.array(kept)


def numpy_relic(X, y, delta=0.7, block=256):
    """RELIC's survivors, in its order. A block of genes meets all the kept ones in one matrix product."""
    centred = (X - X.mean(axis=0)).T
    units = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    kept_units, kept = np.empty(units.shape), []
    for start in range(0, len(units), block):
        rows = units[start : start + block]
        is_free = (np.abs(rows @ kept_units[: len(kept)].T) <= delta).all(axis=1)
        apart = np.abs(rows @ rows.T) <= delta
        for position, row in enumerate(rows):
            if is_free[position]:
                is_free &= apart[position]
                kept_units[len(kept)] = row
                kept.append(start + position)
    return np.array(kept)[_falling(f_classif(X[:, kept], y)[0])]


def numpy_dkbcgs(X, y, gamma1=0.01, gamma2=0.1, c=0.5):
    """The order of DKBCGS with these parameters. Like it, this also iterates the weights."""
    squares = (X - _class_means(X, y)[y]) ** 2
    distances = 2 * (1 - c * np.exp(-gamma1 * squares) - (1 - c) * np.exp(-gamma2 * squares)).sum(axis=0)
    order = _falling(-distances)
    rising, counts = distances[order], np.arange(1, len(order) + 1)
    weights, objective = np.full(len(order), 1 / len(order)), np.inf
    for _ in range(100):
        delta = weights @ rising / (weights @ weights)
        free = -rising / (2 * delta)
        weights = np.maximum(free - ((free.cumsum() - 1) / counts).max(), 0)
        previous, objective = objective, weights @ rising + delta * weights @ weights
        if abs(objective - previous) < 1e-6:
            break
    return order


def _keep(mask, *arrays):
    """The masked rows, without a copy when that is all of them."""
    return arrays if mask.all() else tuple(array[mask] for array in arrays)
