"""Copies and technical replicates: samples whose genes rank almost alike."""

import numpy as np

from genesift.arrays import Bools, Floats

MIN_CORRELATION = 0.995

_MANY_GENES = 700  # from here on, distinct samples of real studies stay below 0.99
_FEW_GENES = 30  # below this, distinct samples often rank alike
_CLOSER = 10


def copies_within(values: Floats) -> list[tuple[int, int]]:
    """The pairs of rows that are copies."""
    return _copies(list(values))


def copies_between(a: Floats, b: Floats) -> list[tuple[int, int]]:
    """The rows of `a` and of `b`, two matrices over the same genes, that are copies of each other."""
    return [(i, j - len(a)) for i, j in _copies([*a, *b]) if i < len(a) <= j]


def _copies(profiles: list[Floats]) -> list[tuple[int, int]]:
    if len(profiles) < 2:
        return []
    varying = _varying_genes(profiles)
    if varying.sum() < 2:  # a sample and its copy, with nothing beside them
        varying = np.ones_like(varying)
    if varying.sum() < _FEW_GENES:
        _, kinds = np.unique([profile.tobytes() for profile in profiles], return_inverse=True)
        alike = kinds[:, None] == kinds
    else:
        distance = 1 - spearman(profiles, varying)
        alike = distance < _largest_distance(distance, int(varying.sum()))
    return [(int(i), int(j)) for i, j in np.argwhere(np.triu(alike, 1))]


def _largest_distance(distance: Floats, n_genes: int) -> float:
    """The plain rule, unless it could chain the study into one group.

    That can happen with few genes, or when most samples have many neighbours above the threshold.
    Then a copy must also be ten times closer than such neighbours usually are.
    """
    n_samples, plain = len(distance), 1 - MIN_CORRELATION
    neighbour = max(3, n_samples // 5) if n_genes >= _MANY_GENES else 3
    if neighbour >= n_samples:
        return plain
    usual = float(np.median(np.partition(distance, neighbour, axis=1)[:, neighbour]))
    if n_genes >= _MANY_GENES and usual > plain:
        return plain
    return min(plain, max(usual / _CLOSER, 1e-5))


def spearman(profiles: list[Floats], genes: Bools) -> Floats:
    """Rank correlations between samples, over the genes that both have."""
    ranks = np.zeros((len(profiles), genes.sum()), np.float32)
    present = np.empty(ranks.shape, bool)
    for row, profile in enumerate(profiles):
        present[row] = ~np.isnan(values := profile[genes])
        ranks[row, present[row]] = _centred_ranks(values[present[row]])
    products = ranks @ ranks.T
    if present.all():
        squares = np.diag(products)[:, None]
    else:
        squares = np.square(ranks, out=ranks) @ present.T.astype(np.float32)
        # A few shared genes can agree by chance.
        squares[squares < np.diag(squares)[:, None] / 4] = 0
    norms = np.sqrt(squares * squares.T)
    return np.divide(products, norms, out=np.zeros_like(products), where=norms > 0)


def _centred_ranks(values: Floats) -> Floats:
    """Between -1/2 and 1/2; ties share their mean rank."""
    _, position, ties = np.unique(values, return_inverse=True, return_counts=True)
    return ((np.cumsum(ties) - ties / 2) / max(len(values), 1) - 0.5)[position]


def _varying_genes(profiles: list[Floats]) -> Bools:
    low, high = profiles[0].copy(), profiles[0].copy()
    for profile in profiles[1:]:
        np.fmin(low, profile, out=low)
        np.fmax(high, profile, out=high)
    return low < high
