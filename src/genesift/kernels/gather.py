"""Copies samples into the layout that the SVM's kernels use: a row per gene, centred."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel


def centred_genes(X: Floats, genes: Ints) -> Floats:
    samples = np.arange(len(X))
    return centred_blends(X, genes, samples, samples, np.zeros(len(X)))


@kernel()
def centred_blends(X: Floats, genes: Ints, starts: Ints, ends: Ints, shares: Floats) -> Floats:
    """Sample i of the result lies `shares[i]` of the way from X's sample `starts[i]` to `ends[i]`."""
    gathered = np.empty((len(genes), len(starts)), dtype=X.dtype)
    for j in range(len(genes)):
        column, row, total = X[:, genes[j]], gathered[j], 0.0
        for i in range(len(row)):
            value = column[np.uint64(starts[i])]
            if shares[i]:
                value += shares[i] * (column[ends[i]] - value)
            row[i] = value
            total += value
        for i in range(len(row)):
            row[i] -= total / len(row)
    return gathered
