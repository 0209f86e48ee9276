from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_ind
from sklearn.feature_selection import f_classif

from genesift import SVMRCE
from genesift.dealing import assign_folds
from genesift.kernels.k_means import k_means
from tests.estimators.svm_reference import reference_machines
from tests.support import planted, z_scored


def unit_rows(X):
    return np.ascontiguousarray(z_scored(X).T) / np.sqrt(len(X))


def distances_to(centres, profiles):
    return 1 - np.corrcoef(profiles, centres)[: len(profiles), len(profiles) :]


def centres_of(profiles, clusters):
    return np.array([profiles[clusters == k].mean(axis=0) for k in np.unique(clusters)])


def summed_distance(profiles, clusters):
    return distances_to(centres_of(profiles, clusters), profiles)[np.arange(len(profiles)), clusters].sum()


def reference_k_means(X, seeds):
    """Lloyd's rounds, and then for each gene in turn the best of all its moves, by trying them."""
    profiles, before = z_scored(X).T, None
    clusters = distances_to(profiles[seeds], profiles).argmin(axis=1)
    while not np.array_equal(clusters, before):
        before, clusters = clusters, distances_to(centres_of(profiles, clusters), profiles).argmin(axis=1)
    before = None
    while not np.array_equal(clusters, before):
        before = clusters
        for gene in range(len(profiles)):
            if np.count_nonzero(clusters == clusters[gene]) > 1:
                trials = [np.where(np.arange(len(profiles)) == gene, k, clusters) for k in range(len(seeds))]
                clusters = min(trials, key=lambda trial: summed_distance(profiles, trial))
    return clusters, summed_distance(profiles, clusters)


def reference_accuracy(X, y, deals):
    correct = []
    for folds in deals:
        for fold in set(folds):
            weights, biases = reference_machines(X[folds != fold], y[folds != fold], n_classes=y.max() + 1)
            outputs = X[folds == fold] @ weights.T + biases
            correct += list(
                (outputs[:, 0] > 0 if len(weights) == 1 else outputs.argmax(axis=1)) == y[folds == fold]
            )
    return np.mean(correct)


def reference_rce(X, y, n_genes, counts, restarts, seed):
    """The paper's loop, drawing the same random numbers. Returns the genes, best first, and the levels."""
    rng, f_statistic = np.random.default_rng(seed), f_classif(X, y)[0]
    t = np.abs(ttest_ind(X[y == 0], X[y == 1], equal_var=False).statistic) if y.max() == 1 else f_statistic
    genes = np.array(sorted(np.argsort(-t)[:n_genes], key=lambda gene: -f_statistic[gene]))
    keys, levels = {gene: (0, t[gene], f_statistic[gene]) for gene in range(X.shape[1])}, []
    for count, n_kept in pairwise([*counts, 0]):
        runs = [reference_k_means(X[:, genes], rng.permutation(len(genes))[:count]) for _ in range(restarts)]
        clusters = min(runs, key=lambda run: round(run[1], 9))[0]
        deals = [assign_folds(y, None, 3, rng) for _ in range(2)]
        scores = [reference_accuracy(X[:, genes[clusters == k]], y, deals) for k in range(count)]
        levels.append((genes, clusters, scores))
        keys |= {
            gene: (len(levels), scores[k], f_statistic[gene]) for gene, k in zip(genes, clusters, strict=True)
        }
        merits = [(scores[k], f_statistic[genes[clusters == k]].max(), k) for k in range(count)]
        genes = genes[np.isin(clusters, [k for *_, k in sorted(merits, reverse=True)[:n_kept]])]
    return sorted(keys, key=keys.get, reverse=True), levels


@pytest.mark.parametrize(
    ("n_samples", "n_classes", "counts", "restarts"),
    [(31, 2, [12, 8, 5, 3, 2], 1), (25, 3, [7, 4, 2], 3), (15, 2, [3, 2], 2), (90, 2, [2], 1)],
)
def test_matches_the_papers_loop(n_samples, n_classes, counts, restarts):
    X, y = planted(3, n_samples, 90, n_classes, effect=1.2)
    order, levels = reference_rce(X, y, 60, counts, restarts, seed=4)
    model = SVMRCE(
        n_genes=60, n_clusters=counts[0], reduction=0.3, restarts=restarts, repeats=2, random_state=4
    )
    assert list(model.fit(X, y).ranking_.argsort()) == order
    for level, (genes, clusters, scores) in zip(model.levels_, levels, strict=True):
        assert (list(level.genes), list(level.clusters)) == (list(genes), list(clusters))
        np.testing.assert_allclose(level.scores, scores)


@given(seed=st.integers(0, 10**6), n_clusters=st.integers(1, 8))
def test_k_means_is_lloyds_and_then_single_moves(seed, n_clusters):
    X, _ = planted(seed, n_samples=12, n_genes=20)
    clusters, distance = k_means(unit_rows(X), np.arange(n_clusters))
    expected_clusters, expected_distance = reference_k_means(X, np.arange(n_clusters))
    assert list(clusters) == list(expected_clusters)
    assert distance == pytest.approx(expected_distance)


def test_no_cluster_is_left_empty():
    for seed in range(300):  # three samples put the genes on a circle, where clusters do run empty
        X, _ = planted(seed, n_samples=3, n_genes=30, n_markers=0)
        assert len(set(k_means(unit_rows(np.c_[X[:, :2], X]), np.arange(8))[0])) == 8


def test_levels_are_prefixes_of_the_ranking_in_the_callers_columns():
    X, y = planted(n_genes=400)
    X[:, :3] = 1
    model = SVMRCE(report_levels=True, random_state=0).fit(X, y)
    sizes = model.subset_sizes([5])
    assert [level.n_clusters for level in model.levels_[:4]] == [100, 90, 81, 72]
    assert (len(model.levels_[0].genes), model.levels_[-1].n_clusters) == (300, 2)
    assert list(sizes) == ["5", *(f"clusters_{level.n_clusters}" for level in model.levels_)]
    for level in model.levels_:
        assert set(level.genes) == set(
            np.flatnonzero(model.ranking_ <= sizes[f"clusters_{level.n_clusters}"])
        )
        assert set(level.clusters) == set(range(len(level.scores)))
    assert model.set_params(report_levels=False).subset_sizes([5]) == {"5": 5}


def test_groups_keep_copies_from_inflating_the_scores():
    X, y = planted(n_samples=24, n_genes=80, n_markers=0)
    rows = np.repeat(np.arange(24), 4)
    model = SVMRCE(n_clusters=2, random_state=0)
    assert model.fit(X[rows], y[rows]).levels_[0].scores.min() > 0.9
    assert model.fit(X[rows], y[rows], groups=rows).levels_[0].scores.max() < 0.75


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_class_missing_from_an_inner_fold_is_just_wrong(n_classes):
    y = np.r_[np.arange(18) % (n_classes - 1), [n_classes - 1] * 2]
    X = np.tile(np.eye(n_classes)[y], 2) + np.random.default_rng(0).normal(0, 0.01, (20, 2 * n_classes))
    groups = np.r_[np.arange(19), 18]
    model = SVMRCE(n_clusters=1, random_state=0).fit(X, y, groups)
    assert list(model.levels_[0].scores) == [18 / 20]


@pytest.mark.parametrize("bad", [{"folds": 1}, {"n_clusters": 2.5}, {"reduction": 0}, {"C": 0}])
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        SVMRCE(**bad).fit(*planted())
