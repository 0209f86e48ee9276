"""The steps of recursive feature elimination: fit, weigh the genes, move the weakest to the back."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import add_squares, cross_products
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel
from genesift.kernels.svm import STIFFEST, prefers_gram, solve, spread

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
    copies: Floats,
    has_margin: bool,
    normalise: bool,
    guesses: Floats,
    weights: Floats,
) -> float:
    """Go from the first `sizes[0]` rows of `genes` down to each later size.

    `gram` is room for their Gram matrix, or empty to do without. `built_spread` is its trace when it was
    built, or infinity if it is out of date; the new value is returned. The last step's weights stay in `weights`.
    Each of its rows counts as many times as `copies` says.
    """
    for step in range(len(sizes) - 1):
        size, n_kept = sizes[step], sizes[step + 1]
        remaining = genes[:size]
        n_active = mean_active(costs, guesses, has_margin)
        is_gram = (
            len(gram) > 0
            and prefers_gram(size, n_active)
            and _gram_pays(len(gram), 1 - n_kept / size, n_active, len(weights))
        )
        if is_gram and spread(gram, is_gram) < _REBUILD_BELOW * built_spread:
            add_squares(genes, size, 1.0, 0.0, gram)
            built_spread = spread(gram, is_gram)

        coefficients = solve(gram if is_gram else remaining, is_gram, costs, guesses, has_margin, STIFFEST)[0]
        if is_gram:
            cross_products(coefficients, remaining, weights)
        else:
            for row in range(len(weights)):
                for j in range(size):
                    weights[row, j] = coefficients[row, j]
        _write_keys(weights, copies, normalise, keys[:size])
        _move_weakest_back(genes, keys[:size], n_kept)
        if is_gram:
            add_squares(genes[n_kept:], size - n_kept, -1.0, 1.0, gram)
        else:
            built_spread = np.inf
    return built_spread


@inner()
def _gram_pays(n_samples: int, dropped_share: float, n_active: float, n_machines: int) -> bool:
    """Whether keeping the Gram matrix up to date costs less than forming the active samples' in each Newton step."""
    return dropped_share * n_samples**2 < 1.5 * n_machines * (n_active**2 + 40 * n_samples)


@kernel()
def mean_active(costs: Floats, guesses: Floats, has_margin: bool) -> float:
    n_active = 0
    for machine in range(len(costs)):
        for i in range(guesses.shape[1]):
            sign = 1 if costs[machine, 0, 1, i] > 0 else -1
            n_active += not has_margin or sign * guesses[machine, i] <= 1
    return n_active / len(costs)


@inner(fastmath={"reassoc"})
def _absolute_sum(values: Floats) -> float:
    total = 0.0
    for j in range(len(values)):
        total += abs(values[j])
    return total


@inner()
def _write_keys(weights: Floats, copies: Floats, normalise: bool, keys: Ints) -> None:
    importance = np.empty(len(keys))
    importance[:] = 0.0
    for machine in range(len(weights)):
        row, n_copies = weights[machine, : len(keys)], copies[machine]
        scale = 1 / max(_absolute_sum(row), 1e-300) if normalise else 1.0
        for j in range(len(keys)):
            row[j] *= scale
            importance[j] += n_copies * row[j] * row[j]
    bits = importance.view(np.int64)  # positive floats sort as their bits do
    for j in range(len(keys)):
        keys[j] = ((bits[j] + TIE_MASK // 2) & ~TIE_MASK) | (keys[j] & TIE_MASK)


@inner()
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


@inner()
def _smallest(keys: Ints, place: int) -> int:
    """`np.sort(keys)[place]` for distinct keys, by quickselect."""
    if place == 0:
        least = keys[0]
        for j in range(len(keys)):
            least = min(least, keys[j])
        return least
    source, pool, size = keys, np.empty(len(keys), dtype=np.int64), len(keys)
    while True:
        pivot, n_below = source[size // 2], 0
        for j in range(size):
            n_below += source[j] < pivot
        if n_below == place:
            return pivot
        is_below, n_candidates, size = place < n_below, size, 0
        for j in range(n_candidates):
            key = source[j]
            pool[size] = key
            size += (key < pivot) if is_below else (key > pivot)
        source = pool
        if not is_below:
            place -= n_below + 1
