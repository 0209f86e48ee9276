"""RSGSA's elimination of one resample, whose every step trains many machines on slightly wrong labels."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.blas import add_single_squares
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel
from genesift.kernels.lanes import padded
from genesift.kernels.regressions import mean_square, prefers_dual, products_of
from genesift.kernels.splitting import Effort, split
from genesift.kernels.weakest import TIE_MASK, move_weakest_back, write_keys

# Subtracting genes leaves errors in proportion to the first products, so shrunken ones are made anew.
_REBUILD_BELOW = 0.1
_MOST_ROUNDS, _BALANCE = 100, 0.8


@kernel()
def noisy_costs(
    labels: Ints, draws: Ints, swaps: Ints, wrong: Ints, n_classes: int, cost: float, costs: Floats
) -> None:
    """Write one step's costs, as (2, samples, machines). A class's variants are neighbours.

    The other arguments are a `Resample`'s. A sample's copies add up, and are mislabelled one by one.
    Two classes need only the second's machines.
    """
    n_variants, n_flips = swaps.shape
    n_kinds = 1 if n_classes == 2 else n_classes
    first_class, counts = n_classes - n_kinds, np.empty(len(labels))
    counts[:] = 0.0
    for draw in range(len(draws)):
        counts[draws[draw]] += cost
    for i in range(len(labels)):
        for kind in range(n_kinds):
            positive = counts[i] * (labels[i] == first_class + kind)
            for machine in range(np.uint64(kind * n_variants), np.uint64((kind + 1) * n_variants)):
                costs[0, i, machine], costs[1, i, machine] = counts[i] - positive, positive
    for variant in range(n_variants):
        for flip in range(n_flips):
            other = swaps[variant, flip]
            draws[flip], draws[other] = draws[other], draws[flip]
            i = draws[flip]
            for side in range(2):  # it becomes a negative of its class, and a positive of the wrong one
                kind = (labels[i] + side * wrong[variant, flip]) % n_classes - first_class
                if kind >= 0:
                    machine = kind * n_variants + variant
                    n_left = np.rint(costs[1 - side, i, machine] / cost) - 1
                    costs[1 - side, i, machine], costs[side, i, machine] = (
                        n_left * cost,
                        counts[i] - n_left * cost,
                    )


@kernel()
def eliminate_noisily(
    axes: Floats,
    keys: Ints,
    sizes: Ints,
    labels: Ints,
    draws: Ints,
    swaps: Ints,
    wrong: Ints,
    n_classes: int,
    cost: float,
    tolerance: float,
    first_weights: Floats,
) -> None:
    """Go from `sizes[0]` genes down to each later size. The first step's weights are kept, with an L1 norm of 1."""
    n_samples, n_machines = axes.shape[1], len(first_weights)
    costs = np.empty((2, n_samples, padded(n_machines)), dtype=np.float32)
    guesses = np.empty((n_samples, n_machines // swaps.shape[1]), dtype=np.float32)
    costs[:], guesses[:], pace = 0.0, 0.0, 0.0
    effort = Effort(tolerance, _MOST_ROUNDS, _BALANCE)
    is_dual = prefers_dual(sizes[0], n_samples, n_machines)
    products = products_of(axes, is_dual)
    built_square, places = mean_square(products), np.empty(len(keys), dtype=np.int64)
    for step in range(len(sizes) - 1):
        size, n_kept = sizes[step], sizes[step + 1]
        noisy_costs(labels, draws, swaps[step], wrong[step], n_classes, cost, costs)
        weights = np.empty((n_machines, size), dtype=np.float32) if step else first_weights
        pace = split(axes[: size + 1], products, is_dual, costs, effort, pace, guesses, weights)
        write_keys(weights, True, keys[:size])
        for j in range(size):
            places[keys[j] & TIE_MASK] = j + 1
        move_weakest_back(axes[1:], keys[:size], n_kept)
        if not is_dual:
            _follow_genes(products, places, keys[:n_kept])
            products = products[: n_kept + 1]
            continue
        add_single_squares(axes[n_kept + 1 : size + 1], True, -1.0, 1.0, products)
        is_dual = prefers_dual(n_kept, n_samples, n_machines)
        if not is_dual or mean_square(products) < _REBUILD_BELOW * built_square:
            products = products_of(axes[: n_kept + 1], is_dual)
            built_square = mean_square(products)


@inner()
def _follow_genes(products: Floats, places: Ints, keys: Ints) -> None:
    """Bring forward the products of the genes that took a dropped one's place. `places` gives their old rows."""
    old = np.empty(len(keys) + 1, dtype=np.int64)
    old[0] = 0
    for j in range(len(keys)):
        old[j + 1] = places[keys[j] & TIE_MASK]
    for j in range(len(old)):
        for k in range(len(old) if old[j] != j else 0):
            products[min(j, k), max(j, k)] = products[min(old[j], old[k]), max(old[j], old[k])]
