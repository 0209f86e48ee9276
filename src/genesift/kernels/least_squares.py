"""The SVM's Newton step: minimise w.w + sum(weights * (targets - f)^2), on the genes or on their Gram matrix."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import add_squares, solve_positive, symmetric_product
from genesift.kernels.inner import inner

# Keeps a system positive definite through rounding, when genes or samples are copies of each other.
_DIAGONAL_GUARD = 1 + 1e-15
_FEW_GENES = 24
_VECTOR_STRIDE = 16  # a loop whose length is a multiple of this has no slow scalar tail

# The rows of a workspace's terms. A pull is a weight times a target. The shares are the line search's.
WEIGHTS, TARGETS, OUTPUTS, SHARES, _SUMMED_WEIGHTS, _PULLS = range(6)

Workspace = tuple[Floats, Ints, Floats, Floats, Floats]
"""Terms, a list of samples, a system, its sides, and products. Small steps are too quick to allocate any."""


@inner()
def new_workspace(matrix: Floats, is_gram: bool) -> Workspace:
    n_genes, n_samples = matrix.shape
    terms = np.empty((6, n_samples))
    terms[:] = 0.0
    if is_gram or n_genes > _FEW_GENES:
        products = np.empty((0 if is_gram else n_samples, n_genes + 2))
    else:
        n_pairs = (n_genes + 1) * (n_genes + 2) // 2
        products = np.empty((n_samples + 1, n_pairs + -n_pairs % _VECTOR_STRIDE))
        _write_products(matrix, products)
    system, sides = np.empty((n_genes + 2, n_genes + 2)), np.empty((2, n_genes + 2))
    return terms, np.empty(n_samples, dtype=np.uint32), system, sides, products


@inner()
def least_squares(matrix: Floats, is_gram: bool, work: Workspace, coefficients: Floats) -> float:
    """Write the coefficients and the outputs, and return the bias. Some weight must be positive."""
    terms, chosen, system, sides, products = work
    if is_gram:
        return _dual(matrix, terms, chosen, system, sides, coefficients)
    if len(matrix) > _FEW_GENES:
        _build_equations(matrix, terms, chosen, system, sides, products)
    else:
        _update_equations(matrix, terms, chosen, system, sides, products)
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
def _build_equations(
    genes: Floats, terms: Floats, active: Ints, system: Floats, sides: Floats, rows: Floats
) -> None:
    n_genes, size = len(genes), _list_active(terms[WEIGHTS], active)
    for k in range(size):
        sample, root = active[k], np.sqrt(terms[WEIGHTS, active[k]])
        for j in range(n_genes):
            rows[k, j] = root * genes[j, sample]
        rows[k, n_genes], rows[k, n_genes + 1] = root, root * terms[TARGETS, sample]
    add_squares(rows, size, 1.0, 0.0, system)
    for j in range(n_genes + 1):
        sides[0, j] = system[j, n_genes + 1]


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
def _update_equations(
    genes: Floats, terms: Floats, changed: Ints, system: Floats, sides: Floats, products: Floats
) -> None:
    """With few genes, running sums beat BLAS: from one step or variant to the next, few samples change."""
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
    pulls, total = terms[_PULLS], 0.0
    for i in range(n_samples):
        pulls[i] = weights[i] * terms[TARGETS, i]
        total += pulls[i]
    sides[0, n_genes] = total
    for j in range(n_genes):
        total = 0.0
        for i in range(n_samples):
            total += pulls[i] * genes[j, i]
        sides[0, j] = total
