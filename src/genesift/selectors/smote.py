"""SMOTE (Chawla et al. 2002): balances classes with points between a sample and a near one of its class."""

from typing import NamedTuple

import numpy as np

from genesift.arrays import Floats, Ints

_N_NEIGHBOURS = 5
_BLOCK = 256  # samples whose distances are held at once


class Blends(NamedTuple):
    """Sample i lies `shares[i]` of the way from sample `starts[i]` to `ends[i]`."""

    starts: Ints
    ends: Ints
    shares: Floats


def smote(X: Floats, genes: Ints, y: Ints, rng: np.random.Generator) -> Blends:
    """The samples themselves, then new ones to match the largest class. Distances use `genes` alone."""
    sizes, samples = np.bincount(y), np.arange(len(y))
    parts = [Blends(samples, samples, np.zeros(len(y)))]
    for label in np.flatnonzero(sizes < sizes.max()):
        members, n_new = np.flatnonzero(y == label), sizes.max() - sizes[label]
        neighbours = _nearest(X[np.ix_(members, genes)])
        starts = rng.integers(len(members), size=n_new)
        ends = neighbours[starts, rng.integers(neighbours.shape[1], size=n_new)]
        parts.append(Blends(members[starts], members[ends], rng.random(n_new)))
    return Blends(*map(np.concatenate, zip(*parts, strict=True)))


def _nearest(samples: Floats) -> Ints:
    """Each sample's nearest others, the earlier of equals first. A class's only sample is its own neighbour."""
    samples -= samples.mean(axis=0)
    squares = np.einsum("ij,ij->i", samples, samples)
    nearest = np.empty((len(samples), np.clip(len(samples) - 1, 1, _N_NEIGHBOURS)), dtype=np.int64)
    for start in range(0, len(samples), _BLOCK):
        distances = (
            squares - 2 * samples[start : start + _BLOCK] @ samples.T
        )  # squared, less a row's constant
        rows = np.arange(len(distances))
        distances[rows, start + rows] = np.inf
        for place in nearest[start : start + _BLOCK].T:
            place[:] = distances.argmin(axis=1)
            distances[rows, place] = np.inf
    return nearest
