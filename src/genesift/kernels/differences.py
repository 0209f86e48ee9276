"""ReliefF's loops: absolute differences between samples, summed over genes or over pairs of samples."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel

_BLOCK = 512
_STEPS = (2**32 - 1) // _BLOCK  # as fine as lets a block's sum fit 32 bits


@kernel()
def manhattan_distances(X: Floats, minima: Floats, ranges: Floats, top: int, bottom: int) -> Ints:
    """Distances from the samples `top:bottom` to all, on range-scaled genes, in units of about 1e-7.

    Whole numbers vectorise, and their sum does not depend on the order of the genes.
    Since |a - b| = a + b - 2 min(a, b), only the minima need summing.
    """
    n_samples, n_genes = X.shape
    # Spare rows let the loop take four at a time.
    distances, totals = np.zeros((bottom - top + 3, n_samples), np.int64), np.zeros(n_samples, np.int64)
    block = np.zeros((n_samples + 3, _BLOCK), dtype=np.uint32)
    for start in range(0, n_genes, _BLOCK):
        genes = slice(start, start + _BLOCK)
        origins, factors = minima[genes], _STEPS / ranges[genes]
        for i in range(n_samples):
            row, steps, total = X[i, genes], block[i], np.uint32(0)
            for j in range(len(row)):
                steps[j] = np.int32((row[j] - origins[j]) * factors[j] + 0.5)
                total = np.uint32(total + steps[j])
            totals[i] += total
        for first in range(top, bottom, 4):
            for i in range(n_samples):
                if top <= i < first:  # its mirror image is done
                    continue
                a = b = c = d = np.uint32(0)
                for j in range(len(origins)):
                    own = block[i, j]
                    a = np.uint32(a + min(own, block[first, j]))
                    b = np.uint32(b + min(own, block[first + 1, j]))
                    c = np.uint32(c + min(own, block[first + 2, j]))
                    d = np.uint32(d + min(own, block[first + 3, j]))
                for offset, overlap in enumerate((a, b, c, d)):
                    distances[first - top + offset, i] -= 2 * overlap
    for i in range(top, bottom):
        for other in range(n_samples):
            whole = distances[i - top, other] + totals[i] + totals[other]
            distances[i - top, other] = distances[other - top, i] if top <= other < i else whole
    return distances[: bottom - top]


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
