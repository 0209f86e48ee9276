"""Scoring genes from their values in rising order."""

from collections.abc import Callable

import numpy as np

from genesift.arrays import Floats, Ints

_BLOCK = 512


def score_sorted(score: Callable[[Floats, Ints, Ints], Floats], X: Floats, y: Ints) -> Floats:
    """Join `score(values, orders, y)` over blocks of genes. Both arrays are (genes, samples).

    NumPy sorts, because its vectorised sort is several times as fast as numba's.
    """
    blocks = (X[:, start : start + _BLOCK].T.copy() for start in range(0, X.shape[1], _BLOCK))
    return np.concatenate([score(block, block.argsort(axis=1), y) for block in blocks])
