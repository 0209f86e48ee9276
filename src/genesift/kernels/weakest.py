"""Weighs the genes of one elimination step, and moves the weakest to the back."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner

# A gene's key is one integer: its importance, cut to about 8 digits, above its place among ties.
# The cut lets copies of a gene tie, whatever the rounding in their weights.
TIE_MASK = 2**24 - 1


@inner(fastmath={"reassoc"})
def _absolute_sum(values: Floats) -> float:
    total = 0.0
    for j in range(len(values)):
        total += abs(values[j])
    return total


@inner()
def write_keys(weights: Floats, normalise: bool, keys: Ints) -> None:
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


@inner()
def move_weakest_back(genes: Floats, keys: Ints, n_kept: int) -> None:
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
