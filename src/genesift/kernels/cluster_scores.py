"""The cross-validated accuracy of a linear SVM on each cluster of genes."""

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.kernels.blas import update_gram
from genesift.kernels.jit import kernel
from genesift.kernels.svm import STIFFEST, prefers_gram, solve


@kernel()
def count_correct(genes: Floats, bounds: Ints, y: Ints, costs: Floats, held_out: Bools) -> Ints:
    """How many held-out samples each cluster gets right, summed over the splits.

    Cluster k is the centred rows `genes[bounds[k] : bounds[k + 1]]`. `costs` are those of the one-vs-rest
    machines on all samples, and `held_out` has a row per split.
    """
    n_machines, n_samples = len(costs), len(y)
    correct = np.empty(len(bounds) - 1, dtype=np.int64)
    outputs, guesses = np.empty((n_machines, n_samples)), np.empty((n_machines, n_samples))
    coefficients, sided = np.empty(max(len(genes), n_samples)), np.empty((2, n_samples))
    for cluster in range(len(correct)):
        matrix = genes[bounds[cluster] : bounds[cluster + 1]]
        spread = 0.0
        for value in matrix.flat:
            spread += value * value
        softening = min(1.0, STIFFEST / ((costs[0, 0, 0] + costs[0, 1, 0]) * spread))
        is_gram = prefers_gram(len(matrix), n_samples / 2)
        if is_gram:
            gram = np.empty((n_samples, n_samples))
            update_gram(matrix, 1.0, 0.0, gram)
            matrix = gram

        correct[cluster], outputs[:] = 0, 0.0
        for split in range(len(held_out)):
            for machine in range(n_machines):
                for side in range(2):
                    for i in range(n_samples):
                        sided[side, i] = costs[machine, side, i] * softening * (not held_out[split, i])
                solve(matrix, is_gram, sided, outputs[machine], coefficients[: len(matrix)])
            correct[cluster] += _n_correct(outputs, y, held_out[split])
    return correct


@kernel()
def _n_correct(outputs: Floats, y: Ints, held_out: Bools) -> int:
    total = 0
    if len(outputs) == 1:
        for i in range(len(y)):
            total += held_out[i] & ((outputs[0, i] > 0) == y[i])
        return total
    for i in range(len(y)):
        if held_out[i]:
            predicted = 0
            for machine in range(1, len(outputs)):
                if outputs[machine, i] > outputs[predicted, i]:
                    predicted = machine
            total += predicted == y[i]
    return total
