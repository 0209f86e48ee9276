"""Coordinate descent on the quadratic model of a likelihood of one score, under the elastic-net penalty."""

import math

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.jit import kernel

_TOLERANCE = 1e-3  # of a gene's slope, as a share of the penalty
_MOST_SWEEPS = 1000


@kernel(fastmath={"contract", "reassoc"})
def newton_step(
    genes: Floats, slopes: Floats, curvatures: Floats, l1: float, l2: float, weights: Floats
) -> bool:
    """Move `weights` to the model's optimum, and say whether they had far to go. `genes` is (genes, samples).

    `slopes`, which sum to 0 and move along, and `curvatures` are the likelihood's in each sample's score.
    """
    n_genes, n_samples = genes.shape
    means, stiffness, total = np.zeros(n_genes), np.zeros(n_genes), 0.0
    for i in range(n_samples):
        total += curvatures[i]
    for sweep in range(_MOST_SWEEPS):
        largest = 0.0
        for j in range(n_genes):
            if sweep and not weights[j]:  # genes enter in the first sweep
                continue
            pull = 0.0
            for i in range(n_samples):
                pull += genes[j, i] * slopes[i]
            if not weights[j] and abs(pull) <= l1:
                continue
            if not stiffness[j]:
                mean, squares = 0.0, 1e-300
                for i in range(n_samples):
                    mean += curvatures[i] * genes[j, i]
                mean /= total
                for i in range(n_samples):
                    squares += curvatures[i] * (genes[j, i] - mean) ** 2
                means[j], stiffness[j] = mean, squares
            pull += stiffness[j] * weights[j]
            weight = math.copysign(max(abs(pull) - l1, 0.0), pull) / (stiffness[j] + l2)
            change, mean = weight - weights[j], means[j]
            weights[j], largest = weight, max(largest, abs(change) * (stiffness[j] + l2))
            for i in range(n_samples):
                slopes[i] -= change * curvatures[i] * (genes[j, i] - mean)
        if largest < _TOLERANCE * l1:
            return sweep > 0
    return True
