"""The exact solver of the 2-norm soft-margin SVM: Newton steps on the active set.

With f = x.w + b and an unpenalised b, it minimises

    w.w + sum(costs[0] * max(0, 1 + f)^2 + costs[1] * max(0, 1 - f)^2).

So a sample has a cost as a negative and another as a positive. That one form covers labels, class weights,
held-out samples (no cost), bootstrap copies (a multiple) and copies whose labels disagree (both costs).
Each step minimises w.w + sum(weights * (targets - f)^2) over the samples that are active.
"""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.dual_step import dual_step
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel
from genesift.kernels.primal_step import primal_step
from genesift.kernels.workspace import FEW_GENES, OUTPUTS, SHARES, TARGETS, WEIGHTS, Workspace, new_workspace

# Full steps nearly always finish within this many. They can cycle, so later ones search the line.
_FULL_STEPS = 12
_MARGIN_TOLERANCE = 1e-9

STIFFEST = 1e11
"""Beyond this cost x spread, rounding hides which samples are on the margin."""
_ALWAYS_RESOLVED = 1e8  # from here on it can do so if samples contradict each other


def one_vs_rest_costs(y: Ints, sample_costs: Floats | float) -> Floats:
    """Costs for `solve`, with one variant: a machine per class, or only the second's if there are two."""
    is_member = y == np.arange(y.max() + 1)[:, None, None]
    positives = is_member[1:] if len(is_member) == 2 else is_member
    costs = np.empty((len(positives), 1, 2, len(y)))
    costs[:, :, 0], costs[:, :, 1] = ~positives, positives
    costs *= sample_costs
    return costs


@inner()
def prefers_gram(n_genes: int, n_active: float) -> bool:
    """Whether a Newton step is cheaper on the Gram matrix than on the genes."""
    return n_genes > n_active


@inner()
def spread(matrix: Floats, is_gram: bool) -> float:
    """The sum of the genes' squares."""
    total = 0.0
    for j in range(len(matrix)):
        if is_gram:
            total += matrix[j, j]
        else:
            for i in range(matrix.shape[1]):
                total += matrix[j, i] * matrix[j, i]
    return total


@kernel()
def solve(
    matrix: Floats, is_gram: bool, costs: Floats, guesses: Floats, has_margin: bool, stiffest: float
) -> tuple[Floats, Floats, Floats]:
    """Fit many machines on one matrix. Returns their coefficients, biases and outputs f, a row for each.

    `matrix` is the centred (genes, samples) values, and the coefficients are w; or it is their Gram matrix
    (the upper triangle), and the coefficients are each sample's share of w.

    `costs` is (machines, variants, 2, samples), where a machine's variants are problems much alike, such as
    folds. They start from its row of `guesses` at f, and update it. A guess affects only the time taken.
    All costs are scaled down if they exceed `stiffest` / spread, and further if rounding keeps the steps from
    settling. Without `has_margin` every sample stays active, which is ridge regression.
    """
    n_machines, n_variants, _, n_samples = costs.shape
    n_rows = n_machines * n_variants
    coefficients, biases, outputs = (
        np.empty((n_rows, len(matrix))),
        np.empty(n_rows),
        np.empty((n_rows, n_samples)),
    )
    largest_cost = 0.0
    for i in range(n_samples):
        largest_cost = max(largest_cost, costs[0, 0, 0, i] + costs[0, 0, 1, i])
    squares = spread(matrix, is_gram)
    stiffness = largest_cost * squares
    size = min(len(matrix), n_samples) if min(stiffness, stiffest) <= STIFFEST else len(matrix)
    work = new_workspace(matrix, is_gram, size + 2, squares, min(stiffness, stiffest))
    sided = np.empty((2, n_samples))

    for machine in range(n_machines):
        n_earlier_votes = 0
        for i in range(n_samples):
            if guesses[machine, i]:
                n_earlier_votes = n_variants // 2
        for variant in range(n_variants):
            row = machine * n_variants + variant
            softening = min(1.0, stiffest / stiffness)
            while True:
                for i in range(n_samples):
                    outputs[row, i] = guesses[machine, i] * has_margin
                for side in range(2):
                    for i in range(n_samples):
                        sided[side, i] = softening * costs[machine, variant, side, i]
                biases[row] = _newton(
                    matrix, is_gram, work, sided, has_margin, outputs[row], coefficients[row]
                )
                if not np.isnan(biases[row]):
                    break
                if not _ALWAYS_RESOLVED < softening * stiffness < np.inf:
                    raise ArithmeticError("The SVM did not converge. Scale the genes or lower C.")
                softening /= 10
            _add_vote(outputs[row], 1 / (n_earlier_votes + variant + 1), guesses[machine])
    return coefficients, biases, outputs


@inner()
def _add_vote(outputs: Floats, share: float, guess: Floats) -> None:
    """Average in the outputs as -2, 0 or 2, so that a guess is beyond a margin where most variants were."""
    for i in range(len(outputs)):
        guess[i] += share * (2.0 * (outputs[i] > 1) - 2.0 * (outputs[i] < -1) - guess[i])


@inner()
def _newton(
    matrix: Floats,
    is_gram: bool,
    work: Workspace,
    costs: Floats,
    has_margin: bool,
    outputs: Floats,
    coefficients: Floats,
) -> float:
    """Move `outputs` to the optimum, and return the bias, or NaN if the steps do not settle."""
    n_negatives, n_positives = 0, 0
    for i in range(len(outputs)):
        n_negatives += costs[0, i] > 0
        n_positives += costs[1, i] > 0
    if n_negatives == 0 or n_positives == 0:
        bias = 1.0 if n_positives else -1.0
        outputs[:], coefficients[:] = bias, 0.0
        return bias

    terms, is_mild = work.terms, work.stiffness <= STIFFEST
    weights, targets, proposal, shares = terms[WEIGHTS], terms[TARGETS], terms[OUTPUTS], terms[SHARES]
    for step in range(500 + 5 * len(outputs)):
        n_active = _write_active_terms(costs, outputs, weights, targets)
        if n_active == 0:
            bias = proposal[:] = coefficients[:] = 0.0
        elif is_gram or (is_mild and len(matrix) > max(n_active, FEW_GENES)):
            bias = dual_step(matrix, is_gram, work, coefficients)
        else:
            bias = primal_step(matrix, work, is_mild, coefficients)
        is_optimal = not has_margin or _keeps_active_set(costs, outputs, proposal)
        if not is_optimal and step >= _FULL_STEPS:
            _search_line(costs, weights, targets, proposal, outputs, shares)
            continue
        for i in range(len(outputs)):
            outputs[i], shares[i] = proposal[i], weights[i] * (targets[i] - proposal[i])
        if is_optimal:
            return bias
    return np.nan


@inner()
def _write_active_terms(costs: Floats, outputs: Floats, weights: Floats, targets: Floats) -> int:
    """The weighted least-squares problem that equals the loss around `outputs`. Counts its samples."""
    n_active = 0
    for i in range(len(outputs)):
        negative = costs[0, i] * (outputs[i] >= -1)
        positive = costs[1, i] * (outputs[i] <= 1)
        weights[i] = negative + positive
        targets[i] = (positive - negative) / max(weights[i], 1e-300)
        n_active += weights[i] > 0
    return n_active


@inner()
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


@inner()
def _search_line(
    costs: Floats, weights: Floats, targets: Floats, proposal: Floats, outputs: Floats, shares: Floats
) -> None:
    """Move `outputs`, and the samples' `shares` of w, to the best point on the way to `proposal`.

    The slope is summed from each sample's share less the pull of its loss. These cancel for a sample that
    stays active, so its rounding error, which a large C magnifies, cannot stall the search.
    """
    low, high = 0.0, 1.0
    for _ in range(60):
        length, slope = (low + high) / 2, 0.0
        for i in range(len(outputs)):
            change = proposal[i] - outputs[i]
            f = outputs[i] + length * change
            share = shares[i] + length * (weights[i] * (targets[i] - proposal[i]) - shares[i])
            slope += change * (share + costs[0, i] * max(1 + f, 0.0) - costs[1, i] * max(1 - f, 0.0))
        low, high = (low, length) if slope > 0 else (length, high)
    for i in range(len(outputs)):
        shares[i] += high * (weights[i] * (targets[i] - proposal[i]) - shares[i])
        outputs[i] += high * (proposal[i] - outputs[i])
