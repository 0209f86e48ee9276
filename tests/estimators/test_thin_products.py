import numpy as np
import pytest
from scipy.linalg import solve_triangular

from genesift.kernels.jit import kernel
from genesift.kernels.lanes import padded
from genesift.kernels.regressions import as_axes, factorise, products_of, regress
from genesift.kernels.thin_products import subtract_product, subtract_turned_product

SIZES = [1, 3, 4, 5, 22, 67]
WIDTHS = [1, 16, 48]


@kernel()
def subtract(matrix, is_turned, is_triangle, sources, targets):
    if is_turned:
        subtract_turned_product(matrix, is_triangle, sources, targets)
    else:
        subtract_product(matrix, is_triangle, sources, targets)


@kernel()
def leave_residuals(axes, is_dual, ridge, values, weights):
    products = products_of(axes, is_dual)
    factor = np.empty_like(products)
    regress(factor, factorise(products, is_dual, ridge, factor), is_dual, axes, values, weights)


def singles(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("size", SIZES)
def test_products_equal_numpys(size, width, is_turned):
    matrix = singles(size, 13)
    used = matrix.T if is_turned else matrix
    sources, targets = singles(used.shape[1], width, seed=1), singles(len(used), width, seed=2)
    expected = targets - used @ sources
    subtract(matrix, is_turned, False, sources, targets)
    np.testing.assert_allclose(targets, expected, atol=1e-4)


@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("size", SIZES)
def test_substitution_equals_scipys_and_reads_only_above_the_diagonal(size, width, is_turned):
    matrix, sides = singles(size, size) / 8, singles(size, width, seed=1)
    expected = solve_triangular(matrix, sides, trans=int(is_turned), unit_diagonal=True)
    matrix[np.tril_indices(size)] = np.nan
    subtract(matrix, is_turned, True, sides, sides)
    np.testing.assert_allclose(sides, expected, atol=1e-4)


@pytest.mark.parametrize("is_dual", [False, True])
@pytest.mark.parametrize("width", WIDTHS)
def test_a_regression_leaves_the_ridges_residuals(width, is_dual):
    genes, values = singles(21, 30), singles(30, width, seed=1)
    genes -= genes.mean(axis=1, keepdims=True)
    centred = values - values.mean(axis=0)
    expected = centred - genes.T @ np.linalg.solve(genes @ genes.T + 5 * np.eye(21), genes @ centred)
    leave_residuals(as_axes(genes), is_dual, 5.0, values, np.empty((22, width), dtype=np.float32))
    np.testing.assert_allclose(values, expected, atol=2e-3)


def test_columns_are_padded_to_whole_lanes():
    assert [padded(count) for count in (1, 2, 16, 17, 300)] == [1, 16, 16, 32, 304]
