"""The steps of recursive feature elimination: fit, weigh the genes, move the weakest to the back."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import add_squares, cross_products
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel
from genesift.kernels.svm import STIFFEST, prefers_gram, solve, spread
from genesift.kernels.weakest import move_weakest_back, write_keys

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
    guesses: Floats,
    weights: Floats,
) -> float:
    """Go from the first `sizes[0]` rows of `genes` down to each later size.

    `gram` is room for their Gram matrix, or empty to do without. `built_spread` is its trace when it was
    built, or infinity if it is out of date; the new value is returned. The last step's weights stay in `weights`.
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
        write_keys(weights, normalise, keys[:size])
        move_weakest_back(genes, keys[:size], n_kept)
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
