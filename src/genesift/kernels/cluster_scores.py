"""The cross-validated accuracy of a linear SVM on each cluster of genes."""

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.kernels.blas import add_squares
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel
from genesift.kernels.svm import STIFFEST, prefers_gram, solve


@kernel()
def count_correct(genes: Floats, bounds: Ints, y: Ints, costs: Floats, held_out: Bools) -> Ints:
    """How many held-out samples each cluster gets right, summed over the splits.

    Cluster k is the centred rows `genes[bounds[k] : bounds[k + 1]]`. `held_out` has a row per split, and
    `costs` a variant per split, in which the held-out samples cost nothing.
    """
    n_samples = len(y)
    has_margin = n_samples > 0  # always; a literal True would compile the solver a second time
    correct, guesses = np.empty(len(bounds) - 1, dtype=np.int64), np.empty((len(costs), n_samples))
    for cluster in range(len(correct)):
        matrix = genes[bounds[cluster] : bounds[cluster + 1]]
        is_gram = prefers_gram(len(matrix), n_samples / 2)
        if is_gram:
            gram = np.empty((n_samples, n_samples))
            add_squares(matrix, len(matrix), 1.0, 0.0, gram)
            matrix = gram
        guesses[:] = 0.0
        outputs = solve(matrix, is_gram, costs, guesses, has_margin, STIFFEST)[2]
        correct[cluster] = _n_correct(outputs, y, held_out)
    return correct


@inner()
def _n_correct(outputs: Floats, y: Ints, held_out: Bools) -> int:
    n_splits, total = len(held_out), 0
    for split in range(n_splits):
        if len(outputs) == n_splits:
            for i in range(len(y)):
                total += held_out[split, i] & ((outputs[split, i] > 0) == y[i])
            continue
        for i in range(len(y)):
            if held_out[split, i]:
                own, n_ahead = y[i] * n_splits + split, 0
                for row in range(split, len(outputs), n_splits):  # of equal outputs, the first wins
                    gap = outputs[row, i] - outputs[own, i]
                    n_ahead += (gap > 0) | ((gap == 0) & (row < own))
                total += n_ahead == 0
    return total
