import numpy as np
import pytest
import skrebate
from hypothesis import given
from hypothesis import strategies as st

from genesift import ReliefF
from tests.estimators.problems import problems, ranked
from tests.support import planted


def slow_relieff(X, y, n_neighbors):
    scaled = X / np.ptp(X, axis=0)
    priors = np.bincount(y) / len(y)
    scores = np.zeros(X.shape[1])
    for i, sample in enumerate(scaled):
        differences = np.abs(scaled - sample)
        by_distance = [j for j in np.argsort(differences.sum(axis=1), kind="stable") if j != i]
        for k, prior in enumerate(priors):
            if nearest := [j for j in by_distance if y[j] == k][:n_neighbors]:
                weight = -1 if k == y[i] else prior / (1 - priors[y[i]])
                scores += weight * differences[nearest].mean(axis=0)
    return scores / len(y)


@given(problems(max_genes=1200), st.integers(1, 12))
def test_scores_match_the_slow_version(problem, n_neighbors):
    X, y = problem
    assert ReliefF(n_neighbors=n_neighbors).fit(X, y).scores_ == pytest.approx(
        slow_relieff(X, y, n_neighbors)
    )


@pytest.mark.parametrize("n_distances", [1, 200, 900])
def test_strips_of_samples_give_the_same_scores(monkeypatch, n_distances):
    monkeypatch.setattr("genesift.selectors.relieff._DISTANCES_AT_ONCE", n_distances)
    X, y = planted(n_samples=41, n_genes=600, n_classes=3)
    assert ReliefF(n_neighbors=4).fit(X, y).scores_ == pytest.approx(slow_relieff(X, y, 4))


def test_scores_match_skrebate():
    X, y = planted(n_samples=40, n_genes=30)
    expected = skrebate.ReliefF(n_neighbors=10).fit(X, y).feature_importances_
    assert ReliefF().fit(X, y).scores_ == pytest.approx(expected)


def test_a_class_of_one_has_no_hits():
    X, y = planted(n_samples=20, n_genes=30)
    y[0] = 2
    assert ReliefF().fit(X, y).scores_ == pytest.approx(slow_relieff(X, y, 10))


def test_samples_at_opposite_ends_of_every_gene_do_not_overflow():
    X, y = planted(n_samples=21, n_genes=1100)
    X[0], X[1] = X.max(axis=0) + 1, X.min(axis=0) - 1
    assert ReliefF(n_neighbors=3).fit(X, y).scores_ == pytest.approx(slow_relieff(X, y, 3))


def test_it_finds_two_genes_that_matter_only_together():
    X = np.random.default_rng(0).normal(size=(200, 15))
    assert set(ranked(ReliefF().fit(X, X[:, 3] * X[:, 8] > 0))[:2]) == {3, 8}
