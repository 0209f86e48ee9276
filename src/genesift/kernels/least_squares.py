"""The SVM's Newton step: minimise w.w + sum(weights * (targets - f)^2), on the genes or on their Gram matrix."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import add_squares, solve_positive, symmetric_product
from genesift.kernels.inner import inner

# Keeps a system positive definite through rounding, when genes or samples are copies of each other.
_DIAGONAL_GUARD = 1 + 1e-15
_FEW_GENES = 24
_GENES_PER_BLOCK = 256
_VECTOR_STRIDE = 16  # a loop whose length is a multiple of this has no slow scalar tail

# The rows of a workspace's terms. A pull is a weight times a target. The shares are the line search's.
WEIGHTS, TARGETS, OUTPUTS, SHARES, _SUMMED_WEIGHTS, _PULLS = range(6)

Workspace = tuple[Floats, Ints, Floats, Floats, Floats, bool]
"""Terms, a list of samples, a system, its sides, and products. Small steps are too quick to allocate any.

Last comes whether the problem is mild enough for the short cuts that would lose digits in a very stiff one.
"""


@inner()
def new_workspace(matrix: Floats, is_gram: bool, is_mild: bool) -> Workspace:
    n_genes, n_samples = matrix.shape
    terms = np.empty((6, n_samples))
    terms[:] = 0.0
    size = min(n_genes, n_samples) + 2 if is_mild else n_genes + 2
    if is_gram or n_genes > _FEW_GENES:
        products = np.empty((0 if is_gram else size + n_samples, size - 1))
    else:
        n_pairs = (n_genes + 1) * (n_genes + 2) // 2
        products = np.empty((n_samples + 1, n_pairs + -n_pairs % _VECTOR_STRIDE))
        _write_products(matrix, products)
        size = n_genes + 2
    system, sides = np.empty((size, size)), np.empty((2, size))
    return terms, np.empty(n_samples, dtype=np.uint32), system, sides, products, is_mild


@inner()
def least_squares(matrix: Floats, is_gram: bool, work: Workspace, coefficients: Floats) -> float:
    """Write the coefficients and the outputs, and return the bias. Some weight must be positive."""
    terms, chosen, system, sides, products, is_mild = work
    if is_gram:
        return _dual(matrix, terms, chosen, system, sides, coefficients)
    if len(matrix) > _FEW_GENES:
        active = chosen[: _list_active(terms[WEIGHTS], chosen)]
        if is_mild and len(active) < len(matrix):
            return _dual_of_active(matrix, terms, active, system, sides, coefficients)
        _sum_with_blas(matrix, terms, chosen, system, products, is_mild)
    else:
        _sum_by_hand(matrix, terms, chosen, system, products)
    _write_sides(matrix, terms, sides)
    return _primal(matrix, system, sides, terms[OUTPUTS], coefficients)


@inner()
def _list_active(weights: Floats, active: Ints) -> int:
    size = 0
    for i in range(len(weights)):
        active[np.uint64(size)] = i
        size += weights[i] > 0
    return size


@inner(fastmath={"contract"})
def _dual(gram: Floats, terms: Floats, active: Ints, system: Floats, sides: Floats, shares: Floats) -> float:
    weights, targets, outputs = terms[WEIGHTS], terms[TARGETS], terms[OUTPUTS]
    size = _list_active(weights, active)
    # The shares sum to zero, so adding a constant changes no solution. It makes a centred matrix regular.
    lift = gram[active[0], active[0]] / size
    for k in range(np.uint64(size)):
        sample = active[k]
        for m in range(k, np.uint64(size)):
            system[k, m] = gram[sample, active[m]] + lift
        system[k, k] = system[k, k] * _DIAGONAL_GUARD + 1 / weights[sample]
        sides[0, k], sides[1, k] = targets[sample], 1.0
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


@inner(fastmath={"contract", "reassoc"})
def _dual_of_active(
    genes: Floats, terms: Floats, active: Ints, system: Floats, sides: Floats, w: Floats
) -> float:
    """With fewer active samples than genes, their own Gram matrix is the smaller system."""
    size, outputs = len(active), terms[OUTPUTS]
    values, gram, own_terms = np.empty((_GENES_PER_BLOCK, size)), np.empty((size, size)), np.empty((3, size))
    for start in range(0, len(genes), _GENES_PER_BLOCK):
        block = genes[start : start + _GENES_PER_BLOCK]
        for j in range(len(block)):
            for k in range(size):
                values[j, k] = block[j, active[k]]
        add_squares(values, len(block), 1.0, 1.0 if start else 0.0, gram)
    for k in range(size):
        own_terms[WEIGHTS, k], own_terms[TARGETS, k] = terms[WEIGHTS, active[k]], terms[TARGETS, active[k]]
    shares = np.empty(size)
    outputs[:] = bias = _dual(gram, own_terms, np.empty(size, dtype=np.uint32), system, sides, shares)

    for j in range(len(genes)):
        weight = 0.0
        for k in range(size):
            weight += shares[k] * genes[j, active[k]]
        w[j] = weight
        for i in range(len(outputs)):
            outputs[i] += weight * genes[j, i]
    for k in range(size):
        outputs[active[k]] = own_terms[OUTPUTS, k]
    return bias


@inner(fastmath={"contract"})
def _primal(genes: Floats, system: Floats, sides: Floats, outputs: Floats, w: Floats) -> float:
    """Add the penalty to the normal equations of the genes and the bias, and solve them."""
    n_genes = len(genes)
    for j in range(n_genes + 1):
        system[j, j] = system[j, j] * _DIAGONAL_GUARD + (j < n_genes)
    solve_positive(system, n_genes + 1, sides[:1])
    outputs[:] = bias = sides[0, n_genes]
    for j in range(n_genes):
        w[j] = weight = sides[0, j]
        for i in range(len(outputs)):
            outputs[i] += weight * genes[j, i]
    return bias


@inner()
def _sum_with_blas(
    genes: Floats, terms: Floats, changed: Ints, system: Floats, room: Floats, may_mend: bool
) -> None:
    """The weighted products of the genes and 1. If few samples changed since the last step, its sums are mended."""
    weights, summed, n_genes = terms[WEIGHTS], terms[_SUMMED_WEIGHTS], len(genes)
    sums, rows = room[: n_genes + 1], room[n_genes + 1 :]
    n_changed, n_active = 0, 0
    for i in range(len(weights)):
        n_changed += weights[i] != summed[i]
        n_active += weights[i] > 0
    kept_share = 1.0
    if n_changed >= n_active or not may_mend:
        summed[:] = kept_share = 0.0
    for sign in (1.0, -1.0):
        size = 0
        for i in range(len(weights)):
            changed[np.uint64(size)] = i
            size += sign * (weights[i] - summed[i]) > 0
        for k in range(size):
            sample = changed[k]
            root, summed[sample] = np.sqrt(sign * (weights[sample] - summed[sample])), weights[sample]
            for j in range(n_genes):
                rows[k, j] = root * genes[j, sample]
            rows[k, n_genes] = root
        if size:
            add_squares(rows, size, sign, kept_share, sums)
            kept_share = 1.0
    for j in range(np.uint64(n_genes + 1)):
        for k in range(j, np.uint64(n_genes + 1)):
            system[j, k] = sums[j, k]


@inner()
def _write_products(genes: Floats, products: Floats) -> None:
    """A row per sample of the products of all pairs among its genes and 1, and a last row for their sums."""
    n_genes, n_samples = genes.shape
    products[:] = 0.0
    for i in range(n_samples):
        row, place = products[i], np.uint64(0)
        for j in range(np.uint64(n_genes)):
            for k in range(j, np.uint64(n_genes)):
                row[place] = genes[j, i] * genes[k, i]
                place += np.uint64(1)
            row[place] = genes[j, i]
            place += np.uint64(1)
        row[place] = 1.0


@inner(fastmath={"contract", "reassoc"})
def _sum_by_hand(genes: Floats, terms: Floats, changed: Ints, system: Floats, products: Floats) -> None:
    """The same with few genes, where adding each sample's ready-made products beats BLAS."""
    n_genes, n_samples = genes.shape
    weights, summed, sums = terms[WEIGHTS], terms[_SUMMED_WEIGHTS], products[n_samples]
    n_changed = 0
    for i in range(n_samples):
        changed[np.uint64(n_changed)] = i
        n_changed += weights[i] != summed[i]
    for k in range(n_changed):
        sample = changed[k]
        change, summed[sample] = weights[sample] - summed[sample], weights[sample]
        for pair in range(len(sums)):
            sums[pair] += change * products[sample, pair]

    place = np.uint64(0)
    for j in range(np.uint64(n_genes + 1)):
        for k in range(j, np.uint64(n_genes + 1)):
            system[j, k] = sums[place]
            place += np.uint64(1)


@inner(fastmath={"contract", "reassoc"})
def _write_sides(genes: Floats, terms: Floats, sides: Floats) -> None:
    n_genes, n_samples = genes.shape
    weights, pulls, total = terms[WEIGHTS], terms[_PULLS], 0.0
    for i in range(n_samples):
        pulls[i] = weights[i] * terms[TARGETS, i]
        total += pulls[i]
    sides[0, n_genes] = total
    for j in range(n_genes):
        total = 0.0
        for i in range(n_samples):
            total += pulls[i] * genes[j, i]
        sides[0, j] = total
