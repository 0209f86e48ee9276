"""Copies and technical replicates: samples whose genes rank almost alike."""

from collections.abc import Iterable

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.likeness import spread_out

_LEAST_CORRELATION = 0.995  # technical replicates reach it
_MANY_GENES = 700  # from here on, distinct samples of real studies stay below 0.99
_FEW_GENES = 30  # below this, distinct samples often rank alike
_ENOUGH_GENES = 2500  # to judge by
_CLOSER = 10  # times than near neighbours, where those are very close too
_NEAR_RANK, _NEAR_ONE_IN = 3, 5  # a neighbour that is past a sample's own replicates, or its subtype
_LEAST_SHARED = 0.25  # of a sample's variance: a few shared genes can agree by chance
_ROUNDING = 1e-5  # of a correlation in single precision
_BLOCK = 500  # samples at a time, to bound the memory


def copies_within(profiles: Iterable[Floats]) -> Ints:
    """The pairs of samples that are copies, the earlier first."""
    profiles = list(profiles)
    if len(profiles) < 2:
        return np.empty((0, 2), int)
    varying = _varying_genes(profiles)
    if len(varying) < 2:  # a sample and its copy, with nothing beside them
        varying = np.arange(len(profiles[0]))
    if len(varying) < _FEW_GENES:
        _, kinds = np.unique([profile.tobytes() for profile in profiles], return_inverse=True)
        pairs = np.argwhere(kinds[:, None] == kinds)
    else:
        ranks = Ranks(profiles, varying[spread_out(len(varying), _ENOUGH_GENES)])
        largest = _largest_distance(
            1 - ranks.correlations(spread_out(len(profiles), _BLOCK), slice(None)), len(varying)
        )
        blocks = []
        for start in range(0, len(profiles), _BLOCK):
            are_copies = ranks.correlations(slice(start, start + _BLOCK), slice(start, None)) > 1 - largest
            blocks.append(start + np.column_stack(np.divmod(np.flatnonzero(are_copies), are_copies.shape[1])))
        pairs = np.vstack(blocks)
    return pairs[pairs[:, 0] < pairs[:, 1]]


class Ranks:
    """Each sample's ranks among those of some genes that it has, as a row of length 1."""

    def __init__(self, profiles: list[Floats], genes: Ints) -> None:
        self._ranks = np.zeros((len(profiles), len(genes)), np.float32)
        present = np.empty(self._ranks.shape, bool)
        for row, profile in enumerate(profiles):
            present[row] = has = ~np.isnan(values := profile[genes])
            self._ranks[row, has] = _centred_ranks(values[has])
        lengths = np.sqrt(np.einsum("ij,ij->i", self._ranks, self._ranks, dtype=float))
        self._ranks /= np.where(lengths > 0, lengths, 1).astype(np.float32)[:, None]
        self._gaps = None if present.all() else (np.square(self._ranks), present.astype(np.float32))

    def correlations(self, rows: Ints | slice, columns: slice) -> Floats:
        """Spearman's, over the genes that both samples have."""
        products = self._ranks[rows] @ self._ranks[columns].T
        if self._gaps is not None:
            squares, present = self._gaps
            own, theirs = squares[rows] @ present[columns].T, present[rows] @ squares[columns].T
            products /= np.sqrt(np.where(np.minimum(own, theirs) < _LEAST_SHARED, np.inf, own * theirs))
        return products


def _largest_distance(some: Floats, n_genes: int) -> float:
    """The plain rule, unless it could chain the study into one group. `some` has a few samples' distances to all.

    That can happen with few genes, or when most samples have many neighbours above the threshold.
    Then a copy must also be ten times closer than such neighbours usually are.
    """
    n_samples, plain = some.shape[1], 1 - _LEAST_CORRELATION
    neighbour = max(_NEAR_RANK, n_samples // _NEAR_ONE_IN) if n_genes >= _MANY_GENES else _NEAR_RANK
    if neighbour >= n_samples:
        return plain
    usual = float(np.median(np.partition(some, neighbour, axis=1)[:, neighbour]))
    if n_genes >= _MANY_GENES and usual > plain:
        return plain
    return min(plain, max(usual / _CLOSER, _ROUNDING))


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
