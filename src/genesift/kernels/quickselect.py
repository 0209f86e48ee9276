"""One place of a sorted list, without sorting it."""

import numpy as np

from genesift.arrays import Ints
from genesift.kernels.inner import inner


@inner()
def smallest(keys: Ints, place: int) -> int:
    """`np.sort(keys)[place]`. Positive floats sort as their bits do."""
    if place == 0:
        least = keys[0]
        for j in range(len(keys)):
            least = min(least, keys[j])
        return least
    source, pool, size = keys, np.empty(len(keys), dtype=np.int64), len(keys)
    while True:
        first, middle, last = source[0], source[size // 2], source[size - 1]
        pivot, n_below, n_up_to = max(min(first, middle), min(max(first, middle), last)), 0, 0
        for j in range(size):
            n_below += source[j] < pivot
            n_up_to += source[j] <= pivot
        if n_below <= place < n_up_to:
            return pivot
        is_below, n_candidates, size = place < n_below, size, 0
        for j in range(n_candidates):
            key = source[j]
            pool[np.uint64(size)] = key
            size += (key < pivot) if is_below else (key > pivot)
        source = pool
        if not is_below:
            place -= n_up_to
