"""The SVM's Newton step as a system with a row for each gene."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import add_squares
from genesift.kernels.cholesky import solve_positive
from genesift.kernels.inner import inner
from genesift.kernels.workspace import (
    DIAGONAL_GUARD,
    FEW_GENES,
    OUTPUTS,
    SCRATCH,
    SUMMED_WEIGHTS,
    TARGETS,
    WEIGHTS,
    Workspace,
)


@inner()
def primal_step(genes: Floats, work: Workspace, may_mend: bool, w: Floats) -> float:
    """Write w and the outputs, and return the bias."""
    work.samples[-1] = 0  # a dual step's factor is overwritten
    if len(genes) > FEW_GENES:
        _sum_with_blas(genes, work.terms, work.samples, work.system, work.products, may_mend)
    else:
        _sum_by_hand(genes, work.terms, work.samples, work.system, work.products)
    _write_sides(genes, work.terms, work.sides)
    return _solve(genes, work.system, work.sides, work.terms[OUTPUTS], w)


@inner(fastmath={"contract"})
def _solve(genes: Floats, system: Floats, sides: Floats, outputs: Floats, w: Floats) -> float:
    """Add the penalty to the normal equations of the genes and the bias, and solve them."""
    n_genes = len(genes)
    for j in range(n_genes + 1):
        system[j, j] = system[j, j] * DIAGONAL_GUARD + (j < n_genes)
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
    weights, summed, n_genes = terms[WEIGHTS], terms[SUMMED_WEIGHTS], len(genes)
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
        for start in range(0, size, len(rows)):
            block = changed[start : min(start + len(rows), size)]
            for k, sample in enumerate(block):
                root, summed[sample] = np.sqrt(sign * (weights[sample] - summed[sample])), weights[sample]
                for j in range(n_genes):
                    rows[k, j] = root * genes[j, sample]
                rows[k, n_genes] = root
            add_squares(rows, len(block), sign, kept_share, sums)
            kept_share = 1.0
    for j in range(np.uint64(n_genes + 1)):
        for k in range(j, np.uint64(n_genes + 1)):
            system[j, k] = sums[j, k]


@inner(fastmath={"contract", "reassoc"})
def _sum_by_hand(genes: Floats, terms: Floats, changed: Ints, system: Floats, products: Floats) -> None:
    """The same with few genes, where adding each sample's ready-made products beats BLAS."""
    n_genes, n_samples = genes.shape
    weights, summed, sums = terms[WEIGHTS], terms[SUMMED_WEIGHTS], products[n_samples]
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
    weights, pulls, total = terms[WEIGHTS], terms[SCRATCH], 0.0
    for i in range(n_samples):
        pulls[i] = weights[i] * terms[TARGETS, i]
        total += pulls[i]
    sides[0, n_genes] = total
    for j in range(n_genes):
        total = 0.0
        for i in range(n_samples):
            total += pulls[i] * genes[j, i]
        sides[0, j] = total
