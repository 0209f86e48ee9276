"""The lasso, shrunken centroids and logistic regression, against scikit-learn and their optimality conditions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestCentroid

from genesift import Lasso, Logistic, ShrunkenCentroids
from genesift.selectors import lasso_path
from tests.estimators.problems import problems, ranked
from tests.support import planted, z_scored


def per_class(scores):
    return np.column_stack([np.zeros(len(scores)), scores]) if scores.shape[1] == 1 else scores


def slopes_at(weights, X, y):
    """The slope of the mean log likelihood for each weight, at the best intercepts."""
    scores, truth = (X - X.mean(axis=0)) @ weights.T, np.eye(y.max() + 1)[y]

    def loss(intercepts):
        logits = per_class(scores + intercepts)
        return (logsumexp(logits, axis=1) - (truth * logits).sum(axis=1)).sum()

    intercepts = minimize(loss, np.zeros(len(weights))).x
    residuals = truth - softmax(per_class(scores + intercepts), axis=1)
    return residuals[:, -len(weights) :].T @ (X - X.mean(axis=0)) / len(y)


@given(problems(max_genes=200), st.sampled_from([1, 0.5, 0.05]), st.integers(1, 60), st.booleans())
def test_the_lassos_weights_are_optimal(problem, l1_ratio, n_wanted, is_scaled):
    X, y = z_scored(problem[0]) if is_scaled else problem[0], problem[1]
    lasso = Lasso(n_wanted, l1_ratio).fit(X, y)
    weights, penalty = lasso.coef_, lasso.penalties_[-1]
    pulls = (slopes_at(weights, X, y) / penalty - (1 - l1_ratio) * weights) / l1_ratio
    lengths = np.linalg.norm(weights, axis=0)
    is_used = lengths > 0
    assert pulls[:, is_used] == pytest.approx(weights[:, is_used] / lengths[is_used], abs=0.02)
    assert np.linalg.norm(pulls, axis=0).max() < 1.02
    assert ranked(lasso)[: is_used.sum()] == np.argsort(-lengths)[: is_used.sum()].tolist()
    assert is_used.sum() >= n_wanted or len(lasso.penalties_) == 99


@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_with_two_classes_it_is_scikit_learns_elastic_net(l1_ratio):
    X, y = planted(n_genes=100, effect=1)
    lasso = Lasso(12, l1_ratio).fit(X, y)
    C = 1 / (len(y) * lasso.penalties_[-1])
    peer = LogisticRegression(C=C, l1_ratio=l1_ratio, solver="saga", tol=1e-9, max_iter=10**5).fit(X, y)
    assert lasso.coef_ == pytest.approx(peer.coef_, abs=2e-3)


def test_a_gene_missed_by_the_working_set_is_fetched(monkeypatch):
    X, y = planted(n_classes=3, effect=1)
    usual = Lasso(30).fit(X, y)
    monkeypatch.setattr(lasso_path, "_RECRUITS", 1)
    assert Lasso(30).fit(X, y).coef_ == pytest.approx(usual.coef_, abs=2e-3)


def test_a_subset_is_the_lassos_own_at_that_size():
    """Gene 0 is a noisy sum of two markers, so it enters first and then gives way to them."""
    X, y = planted(n_samples=400, n_genes=12, n_markers=0)
    X[:, 1:3] += 1.5 * y[:, None]
    X[:, 0] = X[:, 1] + X[:, 2] + 0.8 * X[:, 0]
    subsets = Lasso(8).fit(z_scored(X), y).subsets([1, 8])
    assert subsets["1"].tolist() == [0] and set(subsets["8"][:2]) == {1, 2}
    for count in (1, 8):
        assert subsets[str(count)].tolist() == ranked(Lasso(count).fit(z_scored(X), y))[:count]


def test_a_subset_is_not_padded_where_the_path_ends():
    lasso = Lasso(100).fit(*planted(n_samples=20))
    assert len(lasso.subsets([100])["100"]) == np.count_nonzero(lasso.coef_) < 20


def test_classes_with_equal_means_still_get_a_gene():
    lasso = Lasso(2).fit(np.array([[1.0, 3], [-1, -3], [2, 1], [-2, -1]]), [0, 0, 1, 1])
    assert lasso.subsets([2])["2"].tolist() == [0]


@given(problems(max_genes=100), st.floats(0.05, 0.95))
def test_shrunken_centroids_keeps_the_genes_that_scikit_learns_does(problem, share):
    scores = ShrunkenCentroids().fit(*problem).scores_
    threshold = share * scores.max()
    peer = NearestCentroid(shrink_threshold=threshold).fit(*problem)
    assert np.array_equal(scores > threshold, peer.deviations_.any(axis=0))


@pytest.mark.filterwarnings("error")
@given(problems(max_genes=200), st.sampled_from([0.01, 1, 10]), st.sampled_from([None, "balanced"]))
def test_logistic_regression_is_at_its_optimum(problem, C, class_weight):
    X, y = problem
    model = Logistic(C, class_weight).fit(X, y)
    residuals = np.eye(y.max() + 1)[y] - model.predict_proba(X)
    if class_weight:
        residuals *= len(y) / (y.max() + 1) / np.bincount(y)[y, None]
    assert residuals.mean(axis=0) == pytest.approx(0, abs=1e-5)
    assert pytest.approx(model.coef_ / C, abs=2e-3) == residuals[:, -len(model.coef_) :].T @ X
