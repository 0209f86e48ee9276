"""The SVM's Newton step as a system with a row for each active sample.

One step's samples are mostly the last one's, so a large factor is kept. A sample that enters gets a new row.
One that leaves keeps its row, and its share of w is held at zero. One whose weight changes does both.
"""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import LOWER, PLAIN, TRANSPOSED, cross_products, dgemm, dsyrk, symmetric_product
from genesift.kernels.cholesky import (
    LARGEST_BY_HAND,
    extend_factor,
    solve_positive,
    substitute_back,
    substitute_forward,
)
from genesift.kernels.inner import inner
from genesift.kernels.workspace import (
    DIAGONAL_GUARD,
    FACTORED_WEIGHTS,
    OUTPUTS,
    SCRATCH,
    TARGETS,
    WEIGHTS,
    Workspace,
)

_SMALLEST_KEPT = 100  # rows of a factor
_MOST_CHANGES = 0.12  # as a share of the rows; beyond it a new factor is quicker
_STIFFEST_KEPT = 1e9
_GENES_PER_BLOCK = 256


@inner(fastmath={"contract"})
def dual_step(matrix: Floats, is_gram: bool, work: Workspace, coefficients: Floats) -> float:
    """Write the coefficients and the outputs, and return the bias."""
    terms, samples, system = work.terms, work.samples, work.system
    weights, targets, outputs = terms[WEIGHTS], terms[TARGETS], terms[OUTPUTS]
    n_kept, size, n_left = _list_rows(work)
    # The shares sum to zero, so adding a constant changes no solution. It makes a centred matrix regular.
    lift = work.mean_square / len(weights)
    if is_gram:
        _copy_products(matrix, samples, n_kept, size, lift, system)
    else:
        _form_products(matrix, samples, n_kept, size, lift, system)
    for k in range(n_kept, size):
        system[k, k] = system[k, k] * DIAGONAL_GUARD + 1 / weights[samples[k]]

    shares = coefficients if is_gram else terms[SCRATCH]
    bias = _write_shares(work, n_kept, size, n_left, shares)
    if is_gram:
        symmetric_product(matrix, shares, outputs)
    else:
        _through_genes(matrix, shares, coefficients, outputs)
    for i in range(len(outputs)):
        outputs[i] = targets[i] - shares[i] / weights[i] if weights[i] > 0 else outputs[i] + bias
    return bias


@inner()
def _list_rows(work: Workspace) -> tuple[int, int, int]:
    """List the rows' samples. Returns how many rows are kept, how many there are in all, and how many have left."""
    samples, terms = work.samples, work.terms
    weights, factored, unmet = terms[WEIGHTS], terms[FACTORED_WEIGHTS], terms[SCRATCH]
    n_kept, n_left = int(np.int64(samples[-1])), 0
    if n_kept >= _SMALLEST_KEPT and work.stiffness <= _STIFFEST_KEPT:
        n_new = 0
        for i in range(len(weights)):
            unmet[i] = weights[i]
            n_new += weights[i] > 0
        for k in range(n_kept):
            if weights[samples[k]] == factored[k]:
                unmet[samples[k]] = 0.0
            else:
                n_left += 1
        n_new -= n_kept - n_left
        if n_new + n_left <= _MOST_CHANGES * n_kept and n_kept + n_new <= min(len(work.system), len(weights)):
            return n_kept, _append(unmet, n_kept, samples, factored), n_left
    return 0, _append(weights, 0, samples, factored), 0


@inner()
def _append(weights: Floats, size: int, samples: Ints, factored: Floats) -> int:
    first = size
    for i in range(len(weights)):
        samples[np.uint64(size)] = i
        size += weights[i] > 0
    for k in range(first, size):
        factored[k] = weights[samples[k]]
    samples[-1] = size
    return size


@inner()
def _copy_products(gram: Floats, samples: Ints, n_kept: int, size: int, lift: float, system: Floats) -> None:
    for k in range(np.uint64(n_kept)):
        for m in range(np.uint64(n_kept), np.uint64(size)):
            system[k, m] = gram[min(samples[k], samples[m]), max(samples[k], samples[m])] + lift
    for k in range(np.uint64(n_kept), np.uint64(size)):  # the new rows' samples rise
        sample = samples[k]
        for m in range(k, np.uint64(size)):
            system[k, m] = gram[sample, samples[m]] + lift


@inner()
def _form_products(genes: Floats, samples: Ints, n_kept: int, size: int, lift: float, system: Floats) -> None:
    n_new, width = size - n_kept, system.shape[1]
    if n_new == 0:
        return
    for k in range(size):
        system[k, max(k, n_kept) : size] = lift
    values = np.empty((_GENES_PER_BLOCK, size))
    new, border, corner = values[0, n_kept:], system[0, n_kept:], system[n_kept, n_kept:]
    for start in range(0, len(genes), _GENES_PER_BLOCK):
        depth = min(_GENES_PER_BLOCK, len(genes) - start)
        for j in range(depth):
            gene = genes[start + j]
            for k in range(size):
                values[j, k] = gene[samples[k]]
        dgemm((PLAIN, TRANSPOSED, n_new, n_kept, depth, 1.0, new, size, values, size, 1.0, border, width))
        dsyrk((LOWER, PLAIN, n_new, depth, 1.0, new, size, 1.0, corner, width))


@inner(fastmath={"contract", "reassoc"})
def _write_shares(work: Workspace, n_kept: int, size: int, n_left: int, shares: Floats) -> float:
    """Solve for the targets and for a bias of 1, and return the bias with which the shares sum to zero."""
    terms, samples, system, sides = work.terms, work.samples, work.system, work.sides
    for k in range(size):
        sides[0, k], sides[1, k] = terms[TARGETS, samples[k]], 1.0
    total, total_per_bias = 0.0, 0.0
    if size <= LARGEST_BY_HAND:
        solve_positive(system, size, sides)
        for k in range(size):
            total += sides[0, k]
            total_per_bias += sides[1, k]
    else:
        extend_factor(system, n_kept, size)
        substitute_forward(system, size, sides)
        if n_left:
            _hold_at_zero(work, size, n_left)
        for k in range(size):
            total += sides[0, k] * sides[1, k]
            total_per_bias += sides[1, k] * sides[1, k]
    bias = total / total_per_bias
    for k in range(size):
        sides[0, k] -= bias * sides[1, k]
    if size > LARGEST_BY_HAND:
        substitute_back(system, size, sides[0])
    shares[:] = 0.0
    for k in range(size):
        if not _has_left(terms, samples, k):
            shares[samples[k]] = sides[0, k]
    return bias


@inner()
def _has_left(terms: Floats, samples: Ints, row: int) -> bool:
    return terms[WEIGHTS, samples[row]] != terms[FACTORED_WEIGHTS, row]


@inner(fastmath={"contract", "reassoc"})
def _hold_at_zero(work: Workspace, size: int, n_left: int) -> None:
    """Project the half-solved sides off the directions that would give a share to a row that has left."""
    directions, place = np.empty((n_left, size)), 0
    directions[:] = 0.0
    for k in range(size):
        if _has_left(work.terms, work.samples, k):
            directions[place, k] = 1.0
            place += 1
    substitute_forward(work.system, size, directions)
    overlaps, amounts = np.empty((n_left, n_left)), np.empty((2, n_left))
    cross_products(directions, directions, overlaps)
    for side in range(2):
        cross_products(work.sides[side : side + 1, :size], directions, amounts[side:])
    solve_positive(overlaps, n_left, amounts)
    for side in range(2):
        for place in range(n_left):
            for k in range(size):
                work.sides[side, k] -= amounts[side, place] * directions[place, k]


@inner(fastmath={"contract", "reassoc"})
def _through_genes(genes: Floats, shares: Floats, w: Floats, outputs: Floats) -> None:
    outputs[:] = 0.0
    for j in range(len(genes)):
        weight = 0.0
        for i in range(len(shares)):
            weight += shares[i] * genes[j, i]
        w[j] = weight
        for i in range(len(outputs)):
            outputs[i] += weight * genes[j, i]
