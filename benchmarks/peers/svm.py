"""The SVM-based selectors as one would write them with scikit-learn. Each returns the genes, best first.

`SVC` is the 1-norm machine, and one-vs-one with more than two classes, so these rankings resemble
genesift's without being equal to them. The settings are genesift's defaults.
"""

from functools import partial
from itertools import pairwise

import networkx as nx
import numpy as np
from scipy.stats import ttest_ind
from sklearn.feature_selection import RFE, f_classif
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC


def svm_rfe_one_by_one(X, y):
    return np.argsort(RFE(SVC(kernel="linear"), n_features_to_select=1, step=1).fit(X, y).ranking_)


def svm_rfe_by_tenths(X, y):
    return _eliminate(X, partial(squared_weights, y=y))


def svm_rce(X, y, seed=0, n_genes=300, n_clusters=100, score=None):
    rng = np.random.default_rng(seed)
    if len(np.unique(y)) == 2:
        strength = np.abs(ttest_ind(X[y == y[0]], X[y != y[0]], equal_var=False).statistic)
    else:
        strength = f_classif(X, y)[0]
    genes = np.argsort(-strength)[:n_genes]
    levels, scores = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    counts = tenths(min(n_clusters, len(genes)), 2)
    for count, n_kept in pairwise([*counts, 0]):
        clusters = _k_means(_unit_rows(X[:, genes]), count, rng)
        splitter = RepeatedStratifiedKFold(n_splits=3, n_repeats=5, random_state=rng.integers(2**31))
        splits = list(splitter.split(X, y))
        accuracies = np.array(
            [(score or accuracy)(X[:, genes[clusters == k]], y, splits) for k in range(count)]
        )
        levels[genes] += 1
        scores[genes] = accuracies[clusters]
        genes = genes[np.isin(clusters, np.argsort(-accuracies)[:n_kept])]
    return np.lexsort((-strength, -scores, -levels))


def rsgsa(X, y, seed=0, n_bootstraps=10, n_svms=10):
    rng = np.random.default_rng(seed)
    followers = correlation_leaders(X)
    leaders = np.array(sorted(followers))
    balanced, labels = smote(X[:, leaders], np.unique(y, return_inverse=True)[1], rng)

    rank_sums = np.zeros(len(leaders))
    for _ in range(n_bootstraps):
        rows = resample(labels, rng)
        order = _eliminate(balanced[rows], partial(noisy_importance, y=labels[rows], n_svms=n_svms, rng=rng))
        rank_sums[order] += np.arange(len(order))
    ranked = leaders[np.argsort(rank_sums)]
    return np.array([*ranked, *(gene for leader in ranked for gene in followers[leader])])


def correlation_leaders(X, threshold=0.9, block=1000):
    """RSGSA's first stage: each leader's followers."""
    units = _unit_rows(X)
    graph = nx.empty_graph(len(units))
    for start in range(0, len(units), block):
        pairs = np.argwhere(units[start : start + block] @ units[start:].T >= threshold) + start
        graph.add_edges_from(pairs[pairs[:, 0] < pairs[:, 1]].tolist())

    followers, pending = {}, list(nx.connected_components(graph))
    while pending:
        genes = pending.pop()
        leader = min(genes)
        if len(genes) > 2:
            centrality = nx.eigenvector_centrality_numpy(graph.subgraph(genes).copy())
            leader = max(centrality, key=centrality.get)
        followers[leader] = list(graph[leader])
        graph.remove_nodes_from([leader, *followers[leader]])
        if len(genes) > 2:
            pending += nx.connected_components(graph.subgraph(genes))
    return followers


def resample(y, rng):
    classes = [np.flatnonzero(y == label) for label in np.unique(y)]
    return np.concatenate([rng.choice(members, len(members)) for members in classes])


def squared_weights(X, y):
    return (_svc_weights(X, y) ** 2).sum(axis=0)


def _svc_weights(X, y):
    return SVC(kernel="linear").fit(X, y).coef_


def tenths(first, last):
    sizes = [first]
    while sizes[-1] > last:
        sizes.append(sizes[-1] * 9 // 10)
    return sizes


def _eliminate(X, importance):
    genes = np.arange(X.shape[1])
    for size in tenths(len(genes), 1)[:-1]:
        genes[:size] = genes[np.argsort(-importance(X.take(genes[:size], axis=1)))]
    return genes


def _unit_rows(X):
    centred = X.T - X.mean(axis=0)[:, None]
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)


def _k_means(units, count, rng):
    centres, clusters = units[rng.choice(len(units), count, replace=False)], None
    for _ in range(100):
        correlations = units @ centres.T
        nearest = correlations.argmax(axis=1)
        for empty in np.setdiff1d(np.arange(count), nearest):
            is_alone = np.bincount(nearest)[nearest] == 1
            nearest[np.where(is_alone, np.inf, correlations.max(axis=1)).argmin()] = empty
        if np.array_equal(nearest, clusters):
            break
        clusters = nearest
        centres = _unit_rows(units.T @ np.eye(count)[clusters])
    return clusters


def accuracy(X, y, splits):
    return np.mean(
        [
            np.mean(SVC(kernel="linear").fit(X[train], y[train]).predict(X[test]) == y[test])
            for train, test in splits
        ]
    )


def smote(X, y, rng):
    values, labels, sizes = [X], [y], np.bincount(y)
    for label in np.flatnonzero(sizes < sizes.max()):
        members, n_new = X[y == label], sizes.max() - sizes[label]
        neighbours = NearestNeighbors(n_neighbors=min(5, len(members) - 1)).fit(members).kneighbors()[1]
        starts = rng.integers(len(members), size=n_new)
        ends = neighbours[starts, rng.integers(neighbours.shape[1], size=n_new)]
        values.append(members[starts] + rng.random((n_new, 1)) * (members[ends] - members[starts]))
        labels.append(np.full(n_new, label))
    return np.vstack(values), np.concatenate(labels)


def noisy_importance(X, y, n_svms, rng):
    importance, n_classes = np.zeros(X.shape[1]), y.max() + 1
    for _ in range(n_svms):
        noisy, flipped = y.copy(), rng.choice(len(y), max(round(0.03 * len(y)), 1), replace=False)
        noisy[flipped] = (y[flipped] + rng.integers(1, n_classes, len(flipped))) % n_classes
        weights = _svc_weights(X, noisy)
        lengths = np.abs(weights).sum(axis=1, keepdims=True)
        importance += ((weights / np.maximum(lengths, 1e-300)) ** 2).sum(axis=0)
    return importance
