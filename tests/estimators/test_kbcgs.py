import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq

from genesift import DKBCGS, KBCGS, FisherScore
from genesift.kernels.kernel_clustering import kernel_distances
from genesift.selectors import rbf_mixture
from tests.estimators.problems import problems, ranked
from tests.support import planted, z_scored

gammas = st.sampled_from([0.001, 0.03, 0.5, 20])


def slow_fit(X, y, gamma1, gamma2, c, alpha):
    """The order, weights and rounds from the paper's equations 3, 5, 9, 10, 12, 14 and 16."""
    Z = z_scored(X)
    squares = np.array([(z - Z[y == k].mean(axis=0)) ** 2 for z, k in zip(Z, y, strict=True)])
    D = (2 * (1 - c * np.exp(-gamma1 * squares) - (1 - c) * np.exp(-gamma2 * squares))).sum(axis=0)
    w, objectives = np.full(len(D), 1 / len(D)), [np.inf]
    while len(objectives) <= 100 and (len(objectives) < 2 or abs(objectives[-1] - objectives[-2]) >= 1e-6):
        delta = alpha * (w @ D) / (w @ w)
        w = onto_simplex(1 / len(D) + (D.mean() - D) / (2 * delta))
        objectives.append(w @ D + delta * w @ w)
    return np.argsort(D).tolist(), w, len(objectives) - 1


def onto_simplex(v):
    shift = brentq(lambda s: np.maximum(v - s, 0).sum() - 1, v.min() - 2, v.max(), xtol=1e-16)
    return np.maximum(v - shift, 0)


def assert_same(selector, order, weights, n_rounds):
    assert ranked(selector) == order
    assert selector.weights_ == pytest.approx(weights, abs=1e-9)
    assert selector.n_iter_ == n_rounds


@given(problems(max_genes=200), gammas)
def test_kbcgs_matches_the_slow_version(problem, gamma):
    assert_same(KBCGS(gamma=gamma).fit(*problem), *slow_fit(*problem, gamma, gamma, 1, alpha=0.05))


@given(problems(max_genes=200), gammas, gammas, st.sampled_from([0, 0.3, 1]))
def test_dkbcgs_matches_the_slow_version(problem, gamma1, gamma2, c):
    selector = DKBCGS(gamma1=gamma1, gamma2=gamma2, c=c).fit(*problem)
    assert_same(selector, *slow_fit(*problem, gamma1, gamma2, c, alpha=1))


def test_the_exponential_is_good_to_fourteen_digits():
    points = np.concatenate([[0, np.inf], np.geomspace(1e-20, 1e3, 2000)])
    ones = np.ones((1, len(points)))
    distances = kernel_distances(ones, np.array([0]), 0 * ones, points, 4)
    assert distances == pytest.approx(-2 * np.expm1(-np.outer([1, 10, 100, 1000], points)), rel=1e-14, abs=0)


def test_a_tiny_gamma_ranks_as_the_f_test_does():
    X, y = planted(n_classes=3)
    assert ranked(KBCGS(gamma=1e-7).fit(X, y))[:50] == ranked(FisherScore().fit(X, y))[:50]


def test_a_gene_at_no_distance_takes_all_the_weight():
    X, y = planted()
    X[:, 7], X[:, 8] = y, 1
    weights = KBCGS().fit(X, y).weights_
    assert (weights[7], weights[8], weights.sum()) == pytest.approx((1, 0, 1))


def test_cross_validation_avoids_a_gamma_that_outliers_fool():
    X, y = planted(effect=1.5)
    X[np.arange(100) % 60, np.arange(100, 200)] += 100
    assert not KBCGS(10, gamma=1).fit(X, y).get_support()[:6].any()
    assert KBCGS(10).fit(X, y).get_support()[:6].all()
    assert DKBCGS(10).fit(X, y).get_support()[:6].all()


def test_cross_validation_takes_a_large_gamma_when_outliers_hide_the_markers():
    X, y = planted(n_genes=1000, n_markers=20, effect=3)
    X[np.arange(20), np.arange(20)] -= 40 * (2 * (y[:20] == np.arange(20) % 2) - 1)
    assert not KBCGS(20, gamma=0.001).fit(X, y).get_support()[:20].any()
    assert KBCGS(20).fit(X, y).get_support()[:20].all()


def test_given_parameters_stay_and_the_chosen_ones_reproduce_the_fit():
    X, y = planted(effect=1)
    tuned = DKBCGS(gamma2=0.3).fit(X, y)
    assert tuned.gamma2_ == 0.3
    assert ranked(tuned) == ranked(DKBCGS(gamma1=tuned.gamma1_, gamma2=0.3, c=tuned.c_).fit(X, y))


def test_inner_folds_keep_groups_whole(monkeypatch):
    X, y = planted()
    X[:, 0] = groups = np.arange(60) // 4
    seen, original = [], rbf_mixture._nearest_centroids

    def spy(train, genes, X_test):
        seen.append(set(train.X[:, 0]) & set(X_test[:, 0]))
        return original(train, genes, X_test)

    monkeypatch.setattr(rbf_mixture, "_nearest_centroids", spy)
    KBCGS().fit(X, y, groups=groups)
    assert seen and not any(seen)


@pytest.mark.filterwarnings("error")
def test_tuning_survives_folds_that_lose_a_class_or_every_gene():
    X, y = planted(n_samples=12, n_genes=8)
    assert DKBCGS().fit(X, y, groups=y).gamma1_ == 0.001
    assert DKBCGS().fit(X, np.append(y[1:], 2)).weights_.sum() == pytest.approx(1)
    assert ranked(KBCGS().fit(np.eye(12)[:, :1], y)) == [0]
