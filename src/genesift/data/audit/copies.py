"""Copies and technical replicates: samples whose genes rank almost alike."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.likeness import spread_out

MIN_CORRELATION = 0.995

_MANY_GENES = 700  # from here on, distinct samples of real studies stay below 0.99
_FEW_GENES = 30  # below this, distinct samples often rank alike
_ENOUGH_GENES = 2500  # to judge by
_CLOSER = 10
_BLOCK = 500


def copies_within(values: Floats) -> Ints:
    """The pairs of rows that are copies."""
    return _copies(list(values))


def copies_between(a: Floats, b: Floats) -> list[tuple[int, int]]:
    """The rows of `a` and of `b`, two matrices over the same genes, that are copies of each other."""
    links = _copies([*a, *b])
    return [(i, j - len(a)) for i, j in links[(links[:, 0] < len(a)) & (links[:, 1] >= len(a))].tolist()]


def _copies(profiles: list[Floats]) -> Ints:
    if len(profiles) < 2:
        return np.empty((0, 2), int)
    varying = _varying_genes(profiles)
    if len(varying) < 2:  # a sample and its copy, with nothing beside them
        varying = np.arange(len(profiles[0]))
    if len(varying) < _FEW_GENES:
        _, kinds = np.unique([profile.tobytes() for profile in profiles], return_inverse=True)
        alike = kinds[:, None] == kinds
    else:
        distance = spearman(profiles, varying[spread_out(len(varying), _ENOUGH_GENES)])
        np.subtract(1, distance, out=distance)
        alike = distance < _largest_distance(distance, len(varying))
    pairs = np.argwhere(alike)
    return pairs[pairs[:, 0] < pairs[:, 1]]


def _largest_distance(distance: Floats, n_genes: int) -> float:
    """The plain rule, unless it could chain the study into one group.

    That can happen with few genes, or when most samples have many neighbours above the threshold.
    Then a copy must also be ten times closer than such neighbours usually are.
    """
    n_samples, plain = len(distance), 1 - MIN_CORRELATION
    neighbour = max(3, n_samples // 5) if n_genes >= _MANY_GENES else 3
    if neighbour >= n_samples:
        return plain
    some = distance[spread_out(n_samples, _BLOCK)]
    usual = float(np.median(np.partition(some, neighbour, axis=1)[:, neighbour]))
    if n_genes >= _MANY_GENES and usual > plain:
        return plain
    return min(plain, max(usual / _CLOSER, 1e-5))


def spearman(profiles: list[Floats], genes: Ints) -> Floats:
    """Rank correlations between samples, over those of `genes` that both have."""
    ranks = np.zeros((len(profiles), len(genes)), np.float32)
    present = np.empty(ranks.shape, np.float32)
    for row, profile in enumerate(profiles):
        present[row] = has = ~np.isnan(values := profile[genes])
        ranks[row, has] = _centred_ranks(values[has])
    products = ranks @ ranks.T
    squares, totals, is_complete = np.square(ranks, out=ranks), np.diag(products).copy(), present.all()
    for start in range(0, len(profiles), _BLOCK):
        rows = slice(start, start + _BLOCK)
        if is_complete:
            norms = totals[rows, None] * totals
        else:
            own, theirs = squares[rows] @ present.T, present[rows] @ squares.T
            # A few shared genes can agree by chance.
            norms = np.where((own < totals[rows, None] / 4) | (theirs < totals / 4), 0, own * theirs)
        products[rows] /= np.sqrt(np.where(norms > 0, norms, np.inf))
    return products


def _centred_ranks(values: Floats) -> Floats:
    """Between -1/2 and 1/2; ties share their mean rank."""
    _, position, ties = np.unique(values, return_inverse=True, return_counts=True)
    return ((np.cumsum(ties) - ties / 2) / max(len(values), 1) - 0.5)[position]


def _varying_genes(profiles: list[Floats]) -> Ints:
    low, high = profiles[0].copy(), profiles[0].copy()
    for profile in profiles[1:]:
        np.fmin(low, profile, out=low)
        np.fmax(high, profile, out=high)
    return np.flatnonzero(low < high)
