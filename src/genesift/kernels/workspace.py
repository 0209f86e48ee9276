"""What the SVM's Newton steps keep between them. Small steps are too quick to allocate anything."""

from typing import NamedTuple

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner

DIAGONAL_GUARD = 1 + 1e-15
"""Keeps a system positive definite through rounding, when genes or samples are copies of each other."""
FEW_GENES = 24
_SAMPLES_PER_BLOCK = 512
_VECTOR_STRIDE = 16  # a loop whose length is a multiple of this has no slow scalar tail

# The rows of the terms. The shares are the line search's. The last two say what the systems were made with.
WEIGHTS, TARGETS, OUTPUTS, SHARES, SCRATCH, SUMMED_WEIGHTS, FACTORED_WEIGHTS = range(7)


class Workspace(NamedTuple):
    terms: Floats
    samples: Ints  # a list of samples; the last entry counts those of them that `system` is the factor for
    system: Floats
    sides: Floats
    products: Floats  # only for steps on the genes
    mean_square: float  # of a sample
    stiffness: float  # cost x spread; the larger it is, the more digits a short cut loses


@inner()
def new_workspace(matrix: Floats, is_gram: bool, size: int, spread: float, stiffness: float) -> Workspace:
    """For systems of up to `size` rows."""
    n_genes, n_samples = matrix.shape
    terms, samples = np.empty((7, n_samples)), np.empty(n_samples + 1, dtype=np.uint32)
    terms[:], samples[-1] = 0.0, 0
    if is_gram or n_genes > FEW_GENES:
        products = np.empty((0 if is_gram else size + min(n_samples, _SAMPLES_PER_BLOCK), size - 1))
    else:
        n_pairs = (n_genes + 1) * (n_genes + 2) // 2
        products = np.empty((n_samples + 1, n_pairs + -n_pairs % _VECTOR_STRIDE))
        _write_products(matrix, products)
        size = n_genes + 2
    system, sides = np.empty((size, size)), np.empty((2, size))
    return Workspace(terms, samples, system, sides, products, spread / n_samples, stiffness)


@inner()
def _write_products(genes: Floats, products: Floats) -> None:
    """A row per sample of the products of all pairs among its genes and 1, and a last row for their sums."""
    n_genes, n_samples = genes.shape
    products[:] = 0.0
    for i in range(n_samples):
        row, place = products[i], np.uint64(0)
        for j in range(np.uint64(n_genes)):
            for k in range(j, np.uint64(n_genes)):
                row[place] = genes[j, i] * genes[k, i]
                place += np.uint64(1)
            row[place] = genes[j, i]
            place += np.uint64(1)
        row[place] = 1.0
