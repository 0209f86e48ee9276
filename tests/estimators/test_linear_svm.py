import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.svm import SVC

from genesift import LinearSVM
from genesift.kernels.svm import solve
from tests.estimators.svm_reference import reference_machines, reference_svm
from tests.support import planted

DISTORTIONS = {
    "none": lambda X, rng: X,
    "large": lambda X, rng: 1e4 * X,
    "offset": lambda X, rng: X + 1e5,
    "mixed scales": lambda X, rng: X * 10 ** rng.uniform(-3, 3, X.shape[1]),
    "counts": lambda X, rng: np.exp(X + rng.normal(4, 2, X.shape[1])).round(),
    "few values": lambda X, rng: X.round(),
    "rank two": lambda X, rng: X[:, :2] @ rng.normal(size=(X[:, :2].shape[1], X.shape[1])),
}


def assert_is_the_optimum(X, y, C):
    w, b = reference_svm(X, y == 1, C)
    expected = X @ w + b
    found = LinearSVM(C=C).fit(X, y).decision_function(X)
    np.testing.assert_allclose(found, expected, atol=1e-3 * max(1, np.abs(expected).max()))


def test_the_slope_vanishes_with_more_samples_than_are_summed_at_once():
    X, y = planted(n_samples=1500, n_genes=30, effect=0.5)
    model, signs = LinearSVM().fit(X, y), 2 * y - 1
    pulls = signs * np.maximum(1 - signs * model.decision_function(X), 0)
    assert np.count_nonzero(pulls) > 1024
    np.testing.assert_allclose([*pulls @ X, pulls.sum()], [*model.coef_[0], 0], atol=1e-8)


@pytest.mark.parametrize("n_genes", [1, 6, 30, 39, 40, 41, 2500])
@pytest.mark.parametrize("C", [0.01, 1, 30])
def test_decision_values_match_libsvm(n_genes, C):
    X, y = planted(n_samples=60, n_genes=n_genes, n_markers=1, effect=1)
    train, test = X[:40], X[40:]
    oracle = SVC(kernel="precomputed", C=1e9, tol=1e-7).fit(train @ train.T + np.eye(40) / C, y[:40])
    found = LinearSVM(C=C).fit(train, y[:40]).decision_function(test)
    np.testing.assert_allclose(found, oracle.decision_function(test @ train.T), atol=1e-3)


@settings(max_examples=300)
@given(
    seed=st.integers(0, 10**6),
    n_samples=st.integers(2, 45),
    extra_genes=st.sampled_from([-44, -20, -2, -1, 0, 1, 60]),
    distortion=st.sampled_from(sorted(DISTORTIONS)),
    C=st.sampled_from([1e-9, 1e-3, 1.0, 1e3]),
    positive_share=st.sampled_from([0, 0.1, 0.5]),
    has_contradiction=st.booleans(),
)
def test_nasty_problems(seed, n_samples, extra_genes, distortion, C, positive_share, has_contradiction):
    rng = np.random.default_rng(seed)
    X = DISTORTIONS[distortion](rng.normal(size=(n_samples, max(n_samples + extra_genes, 1))), rng)
    y = np.r_[0, 1, rng.random(n_samples - 2) < positive_share]
    if has_contradiction:
        X[1] = X[0]
        C = min(C, 1e10 / max(X.var(axis=0).sum() * n_samples, 1))  # the reference is unreliable beyond
    assert_is_the_optimum(X, y, C)


@pytest.mark.parametrize("n_genes", [3, 30, 100])
def test_a_huge_c(n_genes):
    assert_is_the_optimum(*planted(n_samples=40, n_genes=n_genes, n_markers=2, effect=1), C=1e12)


@pytest.mark.parametrize("C", [1, 1e3, 1e12])
def test_contradictory_copies_of_huge_values_sit_on_the_boundary(C):
    for seed in range(20):
        X, y = planted(seed, n_samples=20, n_genes=25)
        X = np.exp(2 * X + 8).round()
        model = LinearSVM(C=C).fit(np.r_[X, X[:1]], np.r_[y, 1 - y[0]])
        margins = (2 * y - 1) * model.decision_function(X)
        assert margins[0] == pytest.approx(0, abs=1e-3)
        assert margins[1:].min() == pytest.approx(1, abs=1e-3)


def test_problems_on_which_full_newton_steps_cycle():
    for seed in range(200):
        assert_is_the_optimum(*planted(seed, n_samples=30, n_genes=14, n_markers=0), C=1e4)


@pytest.mark.parametrize("n_genes", [8, 80])
def test_more_classes_are_one_vs_rest(n_genes):
    X, y = planted(n_genes=n_genes, n_classes=4)
    model, (weights, biases) = LinearSVM().fit(X, y), reference_machines(X, y)
    np.testing.assert_allclose(model.coef_, weights, atol=1e-8)
    np.testing.assert_allclose(model.intercept_, biases, atol=1e-8)


@pytest.mark.parametrize(("class_weight", "costs"), [("balanced", [2 / 3, 2]), ({"rare": 7}, [1, 7])])
def test_class_weight_scales_c(class_weight, costs):
    X, y = planted(n_genes=10, n_classes=4, effect=1)
    is_rare = y == 0
    model = LinearSVM(C=3, class_weight=class_weight).fit(X, np.where(is_rare, "rare", "common"))
    w, _ = reference_svm(X, is_rare, 3 * np.take(costs, is_rare))
    np.testing.assert_allclose(model.coef_[0], w, atol=1e-8)


@pytest.mark.parametrize("n_genes", [4, 30])
@pytest.mark.parametrize("is_gram", [False, True])
def test_costs_stand_for_copies_whatever_the_guess(n_genes, is_gram):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, n_genes))
    genes = (X - X.mean(axis=0)).T.copy()
    copies = rng.poisson(0.6, size=(2, 5, 2, 40))
    matrix, guesses = genes.T @ genes if is_gram else genes, rng.normal(0, 9, size=(2, 40))
    outputs = solve(matrix, is_gram, copies.astype(float), guesses, True, np.inf)[2]
    for found, counts in zip(outputs, copies.reshape(10, 80), strict=True):
        side, rows = np.divmod(np.repeat(np.arange(80), counts), 40)
        w, b = reference_svm(X[rows], side == 1)
        np.testing.assert_allclose(found, X @ w + b, atol=1e-7)


def test_constant_genes_leave_only_the_bias():
    model = LinearSVM().fit(np.ones((4, 9)), [0, 1, 1, 1])
    np.testing.assert_allclose(np.r_[model.coef_[0], model.intercept_], [0] * 9 + [0.5], atol=1e-12)


def test_a_wide_matrix_is_not_copied():
    X, y = planted(n_samples=30, n_genes=60_000)
    LinearSVM().fit(X[:, :50], y)
    tracemalloc.start()
    LinearSVM().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 4


@pytest.mark.parametrize(
    "bad", [{"C": 0}, {"C": np.inf}, {"class_weight": {0: -1}}, {"class_weight": "even"}]
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        LinearSVM(**bad).fit(*planted())


@pytest.mark.parametrize(("n_genes", "effect"), [(40, 0.2), (40, 3), (300, 1), (300, 3)])
def test_many_samples_whether_few_or_most_are_support_vectors(n_genes, effect):
    X, y = planted(n_samples=350, n_genes=n_genes, n_markers=30, effect=effect)
    weights, biases = reference_machines(X, y)
    model = LinearSVM().fit(X, y)
    assert model.coef_ == pytest.approx(weights, abs=1e-9) and model.intercept_ == pytest.approx(
        biases, abs=1e-9
    )
