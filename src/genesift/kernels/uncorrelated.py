"""RELIC's walk, as matrix products on tiles of genes.

The products are in single precision, which is twice as fast. A correlation that is too near the
threshold for that is computed again in double precision, so the result is the exact one.
"""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_TILE = 192


@kernel()
def uncorrelated_genes(X: Floats, centres: Floats, deviations: Floats, delta: float) -> Ints:
    """Walk the columns, keeping each whose |r| with every kept one is at most `delta`."""
    n_samples, n_genes = X.shape
    factors = 1 / (deviations * np.sqrt(n_samples))
    doubt = (n_samples + 4) * 2.0**-23  # bounds the rounding error of a product of unit vectors
    innocent = np.float32(delta - doubt)

    # The kept genes fill the first rows, and a tile of candidates follows them.
    units = np.empty((n_genes, n_samples), dtype=np.float32)
    genes = np.empty(n_genes, dtype=np.int64)

    def is_redundant(gene: int, correlations: Floats, others: Ints) -> bool:
        is_suspect = False
        for k in range(len(others)):
            is_suspect |= abs(correlations[k]) > innocent
        for k in range(len(others) if is_suspect else 0):
            r = abs(correlations[k])
            if abs(r - delta) <= doubt:
                other, r = others[k], 0.0
                for i in range(n_samples):
                    r += (X[i, gene] - centres[gene]) * (X[i, other] - centres[other])
                r = min(abs(r) * factors[gene] * factors[other], 1.0)
            if r > delta:
                return True
        return False

    n_kept = 0
    for start in range(0, n_genes, _TILE):
        size = min(_TILE, n_genes - start)
        tile, candidates = units[n_kept : n_kept + size], genes[n_kept : n_kept + size]
        for c in range(size):
            gene = candidates[c] = start + c
            for i in range(n_samples):
                tile[c, i] = (X[i, gene] - centres[gene]) * factors[gene]

        for first in range(0, n_kept, _TILE):
            others = slice(first, min(first + _TILE, n_kept))
            correlations = tile[:size] @ units[others].T
            for c in range(size):
                if is_redundant(candidates[c], correlations[c], genes[others]):
                    candidates[c] = -1
            size = _close_gaps(tile, candidates[:size])

        correlations = tile[:size] @ tile[:size].T
        for c in range(size):
            if is_redundant(candidates[c], correlations[c], candidates[:c]):
                candidates[c] = -1
                correlations[:, c] = np.nan  # fails every comparison, so a dropped gene drops no other
        n_kept += _close_gaps(tile, candidates[:size])
    return genes[:n_kept]


@inner()
def _close_gaps(tile: Floats, candidates: Ints) -> int:
    """Move the candidates that are not marked -1 to the front, and count them."""
    size = 0
    for c in range(len(candidates)):
        if candidates[c] >= 0:
            if size < c:
                candidates[size] = candidates[c]
                for i in range(tile.shape[1]):
                    tile[size, i] = tile[c, i]
            size += 1
    return size
