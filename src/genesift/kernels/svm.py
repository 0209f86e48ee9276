"""The exact solver of the 2-norm soft-margin SVM: Newton steps on the active set.

With f = x.w + b and an unpenalised b, it minimises

    w.w + sum(costs[0] * max(0, 1 + f)^2 + costs[1] * max(0, 1 - f)^2).

So a sample has a cost as a negative and another as a positive. That one form covers labels, class weights,
held-out samples (no cost), bootstrap copies (a multiple) and copies whose labels disagree (both costs).
"""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import row_products, solve_positive, symmetric_product
from genesift.kernels.jit import kernel

# Full steps nearly always finish within this many. They can cycle, so later ones search the line.
_FULL_STEPS = 12
_MAX_STEPS = 10_000
_MARGIN_TOLERANCE = 1e-9
# Keeps a system positive definite through rounding, when genes or samples are copies of each other.
_DIAGONAL_GUARD = 1 + 1e-14

STIFFEST = 1e11
"""The limit on cost x squared length. Beyond it a larger C changes nothing but the rounding error."""


def one_vs_rest_costs(y: Ints, sample_costs: Floats | float) -> Floats:
    """(machines, 2, samples): a machine per class, or only the second class's if there are two."""
    n_classes = y.max() + 1
    is_positive = y == np.arange(1 if n_classes == 2 else 0, n_classes)[:, None]
    return np.stack([~is_positive, is_positive], axis=1) * np.asarray(sample_costs, dtype=float)


@kernel()
def solve(matrix: Floats, is_gram: bool, costs: Floats, outputs: Floats, coefficients: Floats) -> float:
    """Fit one machine and return its bias.

    `matrix` is the centred (genes, samples) values, and `coefficients` receives w; or it is their Gram
    matrix (the upper triangle), and `coefficients` receives each sample's share of w. `outputs` comes in as a guess at f, which
    only affects the time taken, and leaves as f.
    """
    n_samples = len(outputs)
    n_negatives, n_positives = 0, 0
    for i in range(n_samples):
        n_negatives += costs[0, i] > 0
        n_positives += costs[1, i] > 0
    if n_negatives == 0 or n_positives == 0:
        bias = 1.0 if n_positives else -1.0
        outputs[:], coefficients[:] = bias, 0.0
        return bias

    scratch = np.empty((3, n_samples))
    weights, targets, proposal = scratch[0], scratch[1], scratch[2]
    squared_norm = 0.0
    for step in range(_MAX_STEPS):
        _active_terms(costs, outputs, weights, targets)
        bias = least_squares(matrix, is_gram, weights, targets, proposal, coefficients)
        is_optimal = _keeps_active_set(costs, outputs, proposal)
        if not is_optimal and step >= _FULL_STEPS:
            squared_norm = _search_line(costs, weights, targets, outputs, proposal, squared_norm)
            continue
        for i in range(n_samples):
            outputs[i] = proposal[i]
        if is_optimal:
            return bias
        if step == _FULL_STEPS - 1:
            squared_norm = _product(weights, targets, proposal, proposal)
    raise ArithmeticError("The SVM did not converge. Scale the genes or lower C.")


@kernel()
def _active_terms(costs: Floats, outputs: Floats, weights: Floats, targets: Floats) -> None:
    """The weighted least-squares problem that equals the loss around `outputs`."""
    for i in range(len(outputs)):
        negative = costs[0, i] * (outputs[i] >= -1)
        positive = costs[1, i] * (outputs[i] <= 1)
        weights[i] = negative + positive
        targets[i] = (positive - negative) / max(weights[i], 1e-300)


@kernel()
def _keeps_active_set(costs: Floats, outputs: Floats, proposal: Floats) -> bool:
    changes = 0
    for i in range(len(outputs)):
        for side in range(2):
            sign = 2.0 * side - 1
            was_active, margin = sign * outputs[i] <= 1, sign * proposal[i]
            leaves = was_active & (margin > 1 + 2e-15)
            enters = (not was_active) & (margin < 1 - _MARGIN_TOLERANCE)
            changes += (costs[side, i] > 0) & (leaves | enters)
    return changes == 0


@kernel()
def _product(weights: Floats, targets: Floats, proposal: Floats, outputs: Floats) -> float:
    """The proposal's w, which is the samples times their weighted residuals, dot the w behind `outputs`."""
    total = 0.0
    for i in range(len(outputs)):
        total += weights[i] * (targets[i] - proposal[i]) * outputs[i]
    return total


@kernel()
def _search_line(
    costs: Floats, weights: Floats, targets: Floats, outputs: Floats, proposal: Floats, squared_norm: float
) -> float:
    """Move `outputs` to the best point on the way to `proposal`, and return w.w there."""
    cross = _product(weights, targets, proposal, outputs)
    proposed_norm = _product(weights, targets, proposal, proposal)
    slope, curvature = cross - squared_norm, squared_norm - 2 * cross + proposed_norm

    low, high = 0.0, 1.0
    for _ in range(60):
        length = (low + high) / 2
        derivative = slope + length * curvature
        for i in range(len(outputs)):
            change = proposal[i] - outputs[i]
            f = outputs[i] + length * change
            derivative += change * (costs[0, i] * max(1 + f, 0.0) - costs[1, i] * max(1 - f, 0.0))
        low, high = (low, length) if derivative > 0 else (length, high)
    for i in range(len(outputs)):
        outputs[i] += high * (proposal[i] - outputs[i])
    return squared_norm + high * (2 * slope + high * curvature)


@kernel()
def least_squares(
    matrix: Floats, is_gram: bool, weights: Floats, targets: Floats, outputs: Floats, coefficients: Floats
) -> float:
    """Minimise w.w + sum(weights * (targets - f)^2). The rest is as in `solve`."""
    active = np.empty(len(weights), dtype=np.uint32)
    n_active = 0
    for i in range(len(weights)):
        active[n_active] = i
        n_active += weights[i] > 0
    if n_active == 0:
        outputs[:], coefficients[:] = 0.0, 0.0
        return 0.0
    if is_gram:
        return _dual(matrix, active[:n_active], weights, targets, outputs, coefficients)
    return _primal(matrix, active[:n_active], weights, targets, outputs, coefficients)


@kernel()
def _primal(
    genes: Floats, active: Ints, weights: Floats, targets: Floats, outputs: Floats, w: Floats
) -> float:
    n_genes, size = len(genes), len(active)
    rows = np.empty((n_genes + 2, size))  # the genes, the bias and the targets
    for k in range(size):
        rows[n_genes, k] = np.sqrt(weights[active[k]])
        rows[n_genes + 1, k] = rows[n_genes, k] * targets[active[k]]
    for j in range(n_genes):
        for k in range(size):
            rows[j, k] = rows[n_genes, k] * genes[j, active[k]]
    system, side = np.empty((n_genes + 2, n_genes + 2)), np.empty((1, n_genes + 1))
    row_products(rows, system)
    for j in range(n_genes + 1):
        system[j, j] = system[j, j] * _DIAGONAL_GUARD + (j < n_genes)
        side[0, j] = system[j, n_genes + 1]
    solve_positive(system, n_genes + 1, side)

    bias = side[0, n_genes]
    outputs[:] = bias
    for j in range(n_genes):
        w[j] = weight = side[0, j]
        for i in range(len(outputs)):
            outputs[i] += weight * genes[j, i]
    return bias


@kernel()
def _dual(
    gram: Floats, active: Ints, weights: Floats, targets: Floats, outputs: Floats, shares: Floats
) -> float:
    size = len(active)
    system, sides = np.empty((size, size)), np.empty((2, size))
    # The shares sum to zero, so adding a constant changes no solution. It makes a centred matrix regular.
    lift = gram[active[0], active[0]] / size
    for k in range(size):
        row = gram[active[k]]
        for m in range(k, size):
            system[k, m] = row[active[m]] + lift
        system[k, k] = system[k, k] * _DIAGONAL_GUARD + 1 / weights[active[k]]
        sides[0, k], sides[1, k] = targets[active[k]], 1.0
    solve_positive(system, size, sides)

    total, total_per_bias = 0.0, 0.0
    for k in range(size):
        total += sides[0, k]
        total_per_bias += sides[1, k]
    bias = total / total_per_bias
    shares[:] = 0.0
    for k in range(size):
        shares[active[k]] = sides[0, k] - bias * sides[1, k]
    symmetric_product(gram, shares, outputs)
    for i in range(len(outputs)):
        outputs[i] = targets[i] - shares[i] / weights[i] if weights[i] > 0 else outputs[i] + bias
    return bias


@kernel(inline="always")
def prefers_gram(n_genes: int, n_active: float) -> bool:
    """Whether a Newton step is cheaper on the Gram matrix than on the genes."""
    return 2 * n_genes > n_active
