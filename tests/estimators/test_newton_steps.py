"""The short cuts that the SVM takes on many samples must not move its optimum."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genesift import SVMRFE, LinearSVM
from genesift.kernels.cholesky import extend_factor, solve_positive
from genesift.kernels.jit import kernel
from genesift.kernels.regressions import factorise
from genesift.kernels.svm import solve
from genesift.selectors import elimination
from tests.estimators.svm_reference import reference_elimination, reference_machines, reference_svm
from tests.support import planted


@kernel()
def factorise_in_two_goes(system, first, size):
    extend_factor(system, 0, first)
    extend_factor(system, first, size)


@kernel()
def solve_in_place(system, size, sides):
    solve_positive(system, size, sides)


def upper_triangle_in_a_larger_array(size):
    values = np.random.default_rng(size).normal(size=(size, size + 5))
    full, system = values @ values.T, np.full((size + 3, size + 3), np.nan)
    system[np.triu_indices(size)] = full[np.triu_indices(size)]
    return full, system


@pytest.mark.parametrize(("first", "size"), [(0, 3), (1, 2), (17, 17), (20, 43), (101, 166), (5, 650)])
def test_a_factor_that_is_extended_equals_numpys(first, size):
    full, system = upper_triangle_in_a_larger_array(size)
    factorise_in_two_goes(system, first, size)
    np.testing.assert_allclose(np.triu(system[:size, :size]), np.linalg.cholesky(full).T, atol=1e-10)


@pytest.mark.parametrize("size", [1, 16, 17, 18, 19, 20, 21, 87])
@pytest.mark.parametrize("n_sides", [1, 6])
def test_solutions_equal_numpys(size, n_sides):
    full, system = upper_triangle_in_a_larger_array(size)
    sides = np.random.default_rng(0).normal(size=(n_sides, size))
    expected = np.linalg.solve(full, sides.T).T
    solve_in_place(system, size, sides)
    np.testing.assert_allclose(sides, expected, atol=1e-10)


@pytest.mark.parametrize("size", [17, 87, 650])
@pytest.mark.parametrize("bad_row", [0, 9, -1])
def test_a_system_that_cannot_be_factorised_has_no_finite_solution(size, bad_row):
    _, system = upper_triangle_in_a_larger_array(size)
    system[bad_row % size, bad_row % size] = -1.0
    sides = np.ones((1, size))
    solve_in_place(system, size, sides)
    assert np.isnan(sides).all()


@kernel()
def ridge_that_factorises(products, ridge):
    return factorise(products, False, ridge, np.empty_like(products))


def test_a_ridge_that_rounding_would_swamp_is_raised():
    assert ridge_that_factorises(np.diag(np.float32([1, 300, 300])), 1.0) == 1
    assert ridge_that_factorises(np.diag(np.float32([1, 300, -20])), 1.0) == 100


@settings(max_examples=25)
@given(
    seed=st.integers(0, 10**6),
    n_genes=st.sampled_from([150, 230, 500]),
    is_gram=st.booleans(),
    C=st.sampled_from([1e-3, 1.0, 300.0]),
    has_copies=st.booleans(),
)
def test_samples_that_enter_leave_or_change_their_cost_between_variants(
    seed, n_genes, is_gram, C, has_copies
):
    rng = np.random.default_rng(seed)
    X, y = planted(seed, n_samples=260, n_genes=n_genes, effect=0.3)
    if has_copies:
        X[:6] = X[-6:]
    genes = (X - X.mean(axis=0)).T.copy()
    copies = np.tile(np.eye(2, dtype=int)[y].T, (4, 1, 1))
    for counts in copies[1:]:
        changed = rng.choice(len(y), 4, replace=False)
        counts[:, changed] = rng.poisson(0.7, size=(2, 4))
    matrix = np.triu(genes.T @ genes) if is_gram else genes
    outputs = solve(matrix, is_gram, C * copies[None], np.zeros((1, len(y))), True, np.inf)[2]
    for found, counts in zip(outputs, copies.reshape(4, -1), strict=True):
        side, rows = np.divmod(np.repeat(np.arange(len(counts)), counts), len(y))
        w, b = reference_svm(X[rows], side == 1, C)
        np.testing.assert_allclose(found, X @ w + b, atol=1e-6)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_scouted_classifier_is_the_optimum(n_classes):
    X, y = planted(n_samples=450, n_genes=210, n_classes=n_classes, effect=0.2)
    np.testing.assert_allclose(LinearSVM().fit(X, y).coef_, reference_machines(X, y)[0], atol=1e-8)


def test_a_scouted_elimination_ranks_as_the_reference(monkeypatch):
    monkeypatch.setattr(elimination, "_FEWEST_SAMPLES_TO_SCOUT", 0)
    X, y = planted(n_samples=450, n_genes=420, effect=0.2)
    expected = reference_elimination(X, y, 0.25, lambda genes: reference_svm(X[:, genes], y == 1)[0] ** 2)
    assert list(SVMRFE(step=0.25).fit(X, y).ranking_.argsort()) == expected
