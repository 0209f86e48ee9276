"""A ridge regression with an intercept, in single precision, that is applied to many columns at once.

Its `axes` have a row for each gene, which is centred, below a first row of 1 / √samples for the intercept.
It is solved from the `products` of the genes with each other, or in its dual form from those of the samples.
"""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.blas import LOWER, add_single_squares, spotrf
from genesift.kernels.inner import inner
from genesift.kernels.thin_products import subtract_product, subtract_turned_product

_LEAST_RIDGE = 2e-5  # as a share of the mean square; rounding swamps a smaller one
_FREE_INTERCEPT = 1000  # in the dual form, its penalty is this many times less than a residual's
_USES = 50  # what all the rounds cost for each column, where factorising costs the size cubed


def as_axes(genes: Floats, unit: float = 1.0) -> Floats:
    axes = np.empty((len(genes) + 1, genes.shape[1]), dtype=np.float32)
    axes[0] = genes.shape[1] ** -0.5
    np.multiply(genes, 1 / unit, out=axes[1:])
    return axes


@inner()
def prefers_dual(n_genes: int, n_samples: int, n_columns: int) -> bool:
    """By the multiplications that it takes to factorise the system and then to use it."""
    uses = _USES * n_columns
    return n_samples**2 * (n_samples + uses) < n_genes * (n_genes**2 + uses * (2 * n_samples + n_genes))


@inner()
def products_of(axes: Floats, is_dual: bool) -> Floats:
    """The upper triangle."""
    size = axes.shape[1] if is_dual else len(axes)
    products = np.empty((size, size), dtype=np.float32)
    add_single_squares(axes[int(is_dual) :], is_dual, 1.0, 0.0, products)
    return products


@inner()
def mean_square(products: Floats) -> float:
    total = 1e-30
    for j in range(len(products)):
        total += products[j, j]
    return total / len(products)


@inner()
def factorise(products: Floats, is_dual: bool, ridge: float, factor: Floats) -> float:
    """Write the system as U.T D U, with U above the diagonal and the inverse of D on it.

    Returns the ridge, which is raised if rounding would swamp it.
    """
    size, failure = np.uint64(len(products)), np.empty(1, dtype=np.int32)
    ridge = max(ridge, _LEAST_RIDGE * mean_square(products))
    while True:
        lift = np.float32(is_dual * _FREE_INTERCEPT * ridge / size)
        for j in range(size):
            for k in range(j, size):
                factor[j, k] = products[j, k] + lift
            factor[j, j] += ridge * (is_dual or j > 0)
        spotrf((LOWER, size, factor, factor.shape[1], failure))
        if not failure[0] or not ridge < np.inf:
            break
        ridge *= 10
    for j in range(size):
        inverse = np.float32(1) / factor[j, j]
        for k in range(j, size):
            factor[j, k] *= inverse
        factor[j, j] = inverse * inverse
    return ridge


@inner()
def regress(
    factor: Floats, ridge: float, is_dual: bool, axes: Floats, values: Floats, weights: Floats
) -> None:
    """Fit each column of `values`, and leave its residuals in its place.

    The dual form writes no `weights`. Its residuals are ridge (products + ridge)⁻¹ values.
    """
    solved, scale = (values, np.float32(ridge)) if is_dual else (weights, np.float32(-1))
    if not is_dual:
        write_negated_weights(axes, values, weights)
    is_triangle = len(factor) > 0  # always; a literal would compile the products twice
    subtract_turned_product(factor, is_triangle, solved, solved)
    for j in range(len(factor)):
        times = scale * factor[j, j]
        for column in range(solved.shape[1]):
            solved[j, column] *= times
    subtract_product(factor, is_triangle, solved, solved)
    if not is_dual:
        subtract_turned_product(axes, is_dual, weights, values)


@inner()
def write_negated_weights(axes: Floats, values: Floats, weights: Floats) -> None:
    weights[:] = 0.0
    subtract_product(axes, len(axes) < 0, values, weights)  # never; a literal would compile it twice
