"""RELIC's walk, as matrix products on tiles of genes.

The products are in single precision, which is twice as fast. With many samples they cover only the first
ones, the head, since the tails' lengths bound what the rest can add. A correlation that this leaves in
doubt is computed again in full, and then in double precision if need be, so the result is the exact one.
"""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_TILE = 192
_LONGEST_HEAD = 0.7  # as a share of the samples; a longer one saves too little
_MOST_DOUBTS = 0.03  # as a share of a tile's pairs; beyond it, one product of all the tails is quicker

Units = tuple[Floats, Floats, Floats, Ints]
"""Genes scaled to length 1: their heads, their tails, the tails' lengths, and their columns."""


@kernel()
def uncorrelated_genes(X: Floats, centres: Floats, deviations: Floats, delta: float) -> Ints:
    """Walk the columns, keeping each whose |r| with every kept one is at most `delta`."""
    n_samples, n_genes = X.shape
    factors = 1 / (deviations * np.sqrt(n_samples))
    doubt = (n_samples + 8) * 2.0**-23  # bounds the rounding error of a product of unit vectors
    innocent = np.float32(delta - doubt)
    # Unrelated genes are ruled out once the head holds somewhat over 1 - delta of their variance.
    n_head = int((1 - delta) * n_samples + 4 * np.sqrt(n_samples))
    n_head = n_head if n_head < _LONGEST_HEAD * n_samples else n_samples

    # The kept genes fill the first rows, and a tile of candidates follows them.
    heads = np.empty((n_genes, n_head), dtype=np.float32)
    tails = np.empty((n_genes, n_samples - n_head), dtype=np.float32)
    lengths, genes = np.empty(n_genes, dtype=np.float32), np.empty(n_genes, dtype=np.int64)
    units = heads, tails, lengths, genes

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
        candidates = genes[n_kept : n_kept + size]
        for c in range(size):
            gene = candidates[c] = start + c
            square = 0.0
            for i in range(n_head):
                heads[n_kept + c, i] = (X[i, gene] - centres[gene]) * factors[gene]
            for i in range(n_head, n_samples):
                tails[n_kept + c, i - n_head] = value = (X[i, gene] - centres[gene]) * factors[gene]
                square += value * value
            lengths[n_kept + c] = np.sqrt(square)

        for first in range(0, n_kept, _TILE):
            others = slice(first, min(first + _TILE, n_kept))
            correlations = _correlations(units, slice(n_kept, n_kept + size), others, innocent)
            for c in range(size):
                if is_redundant(candidates[c], correlations[c], genes[others]):
                    candidates[c] = -1
            size = _close_gaps(units, n_kept, size)

        tile = slice(n_kept, n_kept + size)
        correlations = _correlations(units, tile, tile, innocent)
        for c in range(size):
            if is_redundant(candidates[c], correlations[c], candidates[:c]):
                candidates[c] = -1
                correlations[:, c] = np.nan  # fails every comparison, so a dropped gene drops no other
        n_kept += _close_gaps(units, n_kept, size)
    return genes[:n_kept]


@inner(fastmath={"contract", "reassoc"})
def _correlations(units: Units, rows: slice, columns: slice, innocent: np.float32) -> Floats:
    """Complete wherever they could exceed `innocent`. Elsewhere they may be the heads' part alone."""
    heads, tails, lengths, _ = units
    products = heads[rows] @ heads[columns].T
    if tails.shape[1] == 0:
        return products
    own_tails, other_tails, own_lengths, other_lengths = (
        tails[rows],
        tails[columns],
        lengths[rows],
        lengths[columns],
    )
    doubts, n_doubts = np.empty(len(products), dtype=np.int64), 0
    for c in range(len(products)):
        count = 0
        for k in range(len(other_lengths)):
            count += abs(products[c, k]) + own_lengths[c] * other_lengths[k] > innocent
        doubts[c] = count
        n_doubts += count
    if n_doubts > _MOST_DOUBTS * products.size:
        rest = own_tails @ other_tails.T
        for c in range(len(products)):
            for k in range(len(other_lengths)):
                products[c, k] += rest[c, k]
        return products
    for c in range(len(products)):
        for k in range(len(other_lengths) if doubts[c] else 0):
            total = products[c, k]
            if abs(total) + own_lengths[c] * other_lengths[k] > innocent:
                for i in range(tails.shape[1]):
                    total += own_tails[c, i] * other_tails[k, i]
                products[c, k] = total
    return products


@inner()
def _close_gaps(units: Units, first: int, size: int) -> int:
    """Move the candidates that are not marked -1 to the front of their tile, and count them."""
    heads, tails, lengths, genes = units
    place = first
    for c in range(first, first + size):
        if genes[c] >= 0:
            if place < c:
                genes[place], lengths[place] = genes[c], lengths[c]
                for i in range(heads.shape[1]):
                    heads[place, i] = heads[c, i]
                for i in range(tails.shape[1]):
                    tails[place, i] = tails[c, i]
            place += 1
    return place - first
