"""The steps of recursive feature elimination: fit, weigh the genes, move the weakest to the back."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import cross_products, update_gram
from genesift.kernels.jit import kernel
from genesift.kernels.svm import STIFFEST, least_squares, prefers_gram, solve

# A gene's key is one integer: its importance, cut to about 8 digits, above its place among ties.
# The cut lets copies of a gene tie, whatever the rounding in their weights.
TIE_MASK = 2**24 - 1
# Subtracting genes leaves errors in proportion to the first Gram matrix, so a shrunken one is rebuilt.
_REBUILD_BELOW = 0.01


@kernel()
def eliminate(
    genes: Floats,
    keys: Ints,
    gram: Floats,
    built_spread: float,
    sizes: Ints,
    costs: Floats,
    has_margin: bool,
    normalise: bool,
    outputs: Floats,
    weights: Floats,
) -> float:
    """Go from the first `sizes[0]` rows of `genes` down to each later size.

    `gram` is kept up to date, unless it is empty. `built_spread` is its trace when it was last built, or
    infinity; the new value is returned. The last step's weights stay in `weights`.
    """
    for step in range(len(sizes) - 1):
        size, n_kept = sizes[step], sizes[step + 1]
        if len(gram) and _spread(genes[:size], gram) < _REBUILD_BELOW * built_spread:
            update_gram(genes[:size], 1.0, 0.0, gram)
            built_spread = _spread(genes[:size], gram)
        _fit(genes[:size], gram, costs, has_margin, outputs, weights)
        _write_keys(weights, normalise, keys[:size])
        _move_weakest_back(genes, keys[:size], n_kept)
        if len(gram):
            update_gram(genes[n_kept:size], -1.0, 1.0, gram)
    return built_spread


@kernel()
def _spread(genes: Floats, gram: Floats) -> float:
    """The genes' sum of squares."""
    total = 0.0
    if len(gram):
        for i in range(len(gram)):
            total += gram[i, i]
    else:
        for value in genes.flat:
            total += value * value
    return total


@kernel()
def _fit(
    genes: Floats, gram: Floats, costs: Floats, has_margin: bool, outputs: Floats, weights: Floats
) -> None:
    """Each machine's weights. Without a margin every sample stays active, which is ridge regression."""
    n_machines, n_samples = outputs.shape
    n_active, largest_cost = 0, 0.0
    for machine in range(n_machines):
        for i in range(n_samples):
            negative, positive, f = costs[machine, 0, i], costs[machine, 1, i], outputs[machine, i]
            n_active += (not has_margin) | ((positive - negative) * f <= positive + negative)
            largest_cost = max(largest_cost, negative + positive)
    is_gram = len(gram) > 0 and prefers_gram(len(genes), n_active / n_machines)
    matrix, coefficients = (gram, np.empty(outputs.shape)) if is_gram else (genes, weights)
    softening = min(1.0, STIFFEST / (largest_cost * _spread(genes, gram)))

    sided = np.empty((2, n_samples))
    for machine in range(n_machines):
        solution = coefficients[machine, : len(matrix)]
        for i in range(n_samples):
            negative, positive = softening * costs[machine, 0, i], softening * costs[machine, 1, i]
            sided[0, i] = negative if has_margin else negative + positive
            sided[1, i] = positive if has_margin else (positive - negative) / (negative + positive)
        if has_margin:
            solve(matrix, is_gram, sided, outputs[machine], solution)
        else:
            least_squares(matrix, is_gram, sided[0], sided[1], outputs[machine], solution)
    if is_gram:
        cross_products(coefficients, genes, weights)


@kernel(fastmath={"reassoc"})
def _absolute_sum(values: Floats) -> float:
    total = 0.0
    for j in range(len(values)):
        total += abs(values[j])
    return total


@kernel()
def _write_keys(weights: Floats, normalise: bool, keys: Ints) -> None:
    importance = np.empty(len(keys))
    importance[:] = 0.0
    for machine in range(len(weights)):
        row = weights[machine, : len(keys)]
        scale = 1 / max(_absolute_sum(row), 1e-300) if normalise else 1.0
        for j in range(len(keys)):
            row[j] *= scale
            importance[j] += row[j] * row[j]
    bits = importance.view(np.int64)  # positive floats sort as their bits do
    for j in range(len(keys)):
        keys[j] = ((bits[j] + TIE_MASK // 2) & ~TIE_MASK) | (keys[j] & TIE_MASK)


@kernel()
def _move_weakest_back(genes: Floats, keys: Ints, n_kept: int) -> None:
    strongest_dropped = _smallest(keys, len(keys) - n_kept - 1)
    front = 0
    for back in range(n_kept, len(keys)):
        if keys[back] > strongest_dropped:
            while keys[front] > strongest_dropped:
                front += 1
            keys[front], keys[back] = keys[back], keys[front]
            first, second = genes[front], genes[back]
            for i in range(len(first)):
                first[i], second[i] = second[i], first[i]


@kernel()
def _smallest(keys: Ints, place: int) -> int:
    """`np.sort(keys)[place]` for distinct keys, by quickselect."""
    if place == 0:
        least = keys[0]
        for j in range(len(keys)):
            least = min(least, keys[j])
        return least
    pool, size = keys.copy(), len(keys)
    while True:
        pivot, n_below = pool[size // 2], 0
        for j in range(size):
            n_below += pool[j] < pivot
        if n_below == place:
            return pivot
        is_below, n_candidates, size = place < n_below, size, 0
        for j in range(n_candidates):
            key = pool[j]
            pool[size] = key
            size += (key < pivot) if is_below else (key > pivot)
        if not is_below:
            place -= n_below + 1
