"""Weighs the genes of one elimination step, and moves the weakest to the back."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner
from genesift.kernels.quickselect import smallest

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
    strongest_dropped = smallest(keys, len(keys) - n_kept - 1)
    front = 0
    for back in range(n_kept, len(keys)):
        if keys[back] > strongest_dropped:
            while keys[front] > strongest_dropped:
                front += 1
            keys[front], keys[back] = keys[back], keys[front]
            first, second = genes[front], genes[back]
            for i in range(len(first)):
                first[i], second[i] = second[i], first[i]
