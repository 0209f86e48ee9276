"""Coordinate descent for logistic regression under the grouped elastic-net penalty, as glmnet defines it:

    mean(-log likelihood) + penalty * sum over genes of (l1_ratio * |w| + (1 - l1_ratio) / 2 * |w|^2),

where |w| is the length of a gene's weights. Two classes have one row of weights, and more have a row each.
"""

import math

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_TOLERANCE = 1e-3  # of a gene's slope, as a share of the penalty
_MOST_NEWTON_STEPS, _MOST_SWEEPS = 100, 1000
# A gene's curvature is at most twice the largest on its diagonal, so steps under this margin converge.
_CURVATURE_MARGIN = 1.25


@kernel()
def descend(genes: Floats, targets: Floats, penalty: float, l1_ratio: float, weights: Floats) -> Floats:
    """Move `weights`, (genes, rows), to the optimum. Returns the residuals, (rows, samples), over their number.

    `genes` is (genes, samples). Its first row is constant, and is not penalised. `targets` are class indicators.
    """
    chances, residuals = np.empty(targets.shape), np.empty(targets.shape)
    curvatures, scratch = np.empty(len(genes)), (np.empty(len(targets)), np.empty(targets.shape[1]))
    problem = genes, penalty * l1_ratio, penalty * (1 - l1_ratio)
    enough = _TOLERANCE * penalty * l1_ratio
    for _ in range(_MOST_NEWTON_STEPS):
        _predict(genes, weights, targets, chances, residuals)
        curvatures[:] = 0.0
        if _sweep(problem, chances, curvatures, residuals, weights, scratch, True) < enough:
            break
        for _ in range(_MOST_SWEEPS):
            if _sweep(problem, chances, curvatures, residuals, weights, scratch, False) < enough:
                break
    return residuals


@inner(fastmath={"contract"})
def _predict(genes: Floats, weights: Floats, targets: Floats, chances: Floats, residuals: Floats) -> None:
    n_rows, n_samples = targets.shape
    chances[:] = 0.0
    for j in range(len(genes)):
        for k in range(n_rows):
            weight = weights[j, k]
            if weight != 0:
                for i in range(n_samples):
                    chances[k, i] += weight * genes[j, i]
    for i in range(n_samples):
        highest = 0.0
        for k in range(n_rows):
            highest = max(highest, chances[k, i])
        total = math.exp(-highest) if n_rows == 1 else 0.0  # the first of two classes scores zero
        for k in range(n_rows):
            chances[k, i] = math.exp(chances[k, i] - highest)
            total += chances[k, i]
        for k in range(n_rows):
            chances[k, i] /= total
            residuals[k, i] = (targets[k, i] - chances[k, i]) / n_samples


@inner(fastmath={"contract", "reassoc"})
def _sweep(
    problem: tuple[Floats, float, float],
    chances: Floats,
    curvatures: Floats,
    residuals: Floats,
    weights: Floats,
    scratch: tuple[Floats, Floats],
    admits: bool,
) -> float:
    """Update each gene in the quadratic model around `chances`. Returns the largest slope that was removed.

    Unless it `admits` new genes, it passes over those without weight.
    """
    (genes, l1, l2), (change, mixed) = problem, scratch
    (n_rows, n_samples), largest = chances.shape, 0.0
    for j in range(len(genes)):
        threshold, ridge = (l1, l2) if j else (0.0, 0.0)
        is_out = j > 0
        for k in range(n_rows):
            is_out &= weights[j, k] == 0
        if is_out and not admits:
            continue
        square = 0.0
        for k in range(n_rows):
            pull = 0.0
            for i in range(n_samples):
                pull += genes[j, i] * residuals[k, i]
            change[k] = pull
            square += pull * pull
        if is_out and square <= threshold**2:
            continue

        if not curvatures[j]:
            curvatures[j] = _curvature(genes[j], chances)
        curvature, square = curvatures[j], 0.0
        for k in range(n_rows):
            change[k] += curvature * weights[j, k]
            square += change[k] ** 2
        kept = (1 - threshold / math.sqrt(square)) / (curvature + ridge) if square > threshold**2 else 0.0
        for k in range(n_rows):
            weight = kept * change[k]
            change[k] = (weight - weights[j, k]) / n_samples
            weights[j, k] = weight
            largest = max(largest, abs(change[k]) * n_samples * (curvature + ridge))

        for i in range(n_samples):
            mixed[i] = chances[0, i] * change[0]
        for k in range(1, n_rows):
            for i in range(n_samples):
                mixed[i] += chances[k, i] * change[k]
        for k in range(n_rows):
            own = change[k]
            for i in range(n_samples):
                residuals[k, i] -= genes[j, i] * chances[k, i] * (own - mixed[i])
    return largest


@inner(fastmath={"contract", "reassoc"})
def _curvature(gene: Floats, chances: Floats) -> float:
    largest = 1e-300
    for k in range(len(chances)):
        total = 0.0
        for i in range(len(gene)):
            total += gene[i] * gene[i] * (chances[k, i] * (1 - chances[k, i]) + 1e-9)
        largest = max(largest, total / len(gene))
    return largest if len(chances) == 1 else _CURVATURE_MARGIN * largest
