"""ReliefF's loops: absolute differences between samples, summed over genes or over pairs of samples."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel

_BLOCK = 512
_STEPS = (2**32 - 1) // _BLOCK  # as fine as lets a block's sum fit 32 bits


@kernel()
def manhattan_distances(X: Floats, minima: Floats, ranges: Floats) -> Ints:
    """Distances between samples on range-scaled genes, in units of about 1e-7.

    Whole numbers vectorise, and their sum does not depend on the order of the genes.
    Since |a - b| = a + b - 2 min(a, b), only the minima need summing.
    """
    n_samples, n_genes = X.shape
    overlaps = np.zeros((n_samples, n_samples), dtype=np.int64)
    block = np.zeros((n_samples + 3, _BLOCK), dtype=np.uint32)  # spare rows let the loop take four at a time
    for start in range(0, n_genes, _BLOCK):
        genes = slice(start, start + _BLOCK)
        origins, factors = minima[genes], _STEPS / ranges[genes]
        for i in range(n_samples):
            row, steps = X[i, genes], block[i]
            for j in range(len(row)):
                steps[j] = np.int32((row[j] - origins[j]) * factors[j] + 0.5)
        for first in range(0, n_samples, 4):
            for i in range(first, n_samples):
                a = b = c = d = np.uint32(0)
                for j in range(len(origins)):
                    own = block[i, j]
                    a = np.uint32(a + min(own, block[first, j]))
                    b = np.uint32(b + min(own, block[first + 1, j]))
                    c = np.uint32(c + min(own, block[first + 2, j]))
                    d = np.uint32(d + min(own, block[first + 3, j]))
                for offset, overlap in enumerate((a, b, c, d)):
                    if first + offset <= i:
                        overlaps[i, first + offset] += overlap
    distances = np.empty_like(overlaps)
    for i in range(n_samples):
        for other in range(i + 1):
            distances[i, other] = overlaps[i, i] + overlaps[other, other] - 2 * overlaps[i, other]
            distances[other, i] = distances[i, other]
    return distances


@kernel()
def weighted_differences(X: Floats, firsts: Ints, seconds: Ints, weights: Floats) -> Floats:
    """Per gene, the weighted sum of absolute differences over the given pairs of samples."""
    totals = np.zeros(X.shape[1])
    n_pairs = len(weights)
    for start in range(0, X.shape[1], _BLOCK):
        genes = slice(start, start + _BLOCK)
        total, block = totals[genes], X[:, genes].copy()  # adjacent rows stay in the cache
        for pair in range(0, n_pairs, 2):
            other = min(pair + 1, n_pairs - 1)
            a, b, c, d = firsts[pair], seconds[pair], firsts[other], seconds[other]
            weight, other_weight = weights[pair], weights[other] if other > pair else 0.0
            for j in range(len(total)):
                total[j] += weight * abs(block[a, j] - block[b, j]) + other_weight * abs(
                    block[c, j] - block[d, j]
                )
    return totals
