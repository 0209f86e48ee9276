"""Decides which pairs of genes in a tile are correlated, from bounds where they suffice."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel


@kernel()
def mark_pairs(
    upper_bounds: Floats,
    first_row: int,
    first_column: int,
    remainders: Floats,
    units: Floats,
    threshold: float,
    doubt: float,
    masks: Ints,
) -> None:
    """Set the bit of `masks[row]` for each later gene whose correlation with that row's reaches `threshold`.

    A pair's correlation is below its upper bound by at most twice the product of their `remainders`.
    `doubt` is the most that rounding can have moved a bound.
    """
    hopeless = np.float32(threshold - doubt)
    for row in range(len(upper_bounds)):
        gene, bounds = first_row + row, upper_bounds[row]
        first, last = np.int32(len(bounds)), np.int32(0)  # of the hopeful ones, which are few
        for column in range(len(bounds)):
            is_hopeful = bounds[column] >= hopeless
            first = min(first, np.int32(column if is_hopeful else len(bounds)))
            last = max(last, np.int32(column if is_hopeful else 0))
        for column in range(first, last + 1):
            other = first_column + column
            if bounds[column] >= hopeless and other > gene:
                lower_bound = bounds[column] - 2 * remainders[gene] * remainders[other] - doubt
                if lower_bound >= threshold or _dot(units, gene, other) >= threshold:
                    masks[row, other >> 6] |= 1 << (other & 63)


@inner(fastmath={"reassoc", "contract"})
def _dot(rows: Floats, first: int, second: int) -> float:
    total = 0.0
    for i in range(rows.shape[1]):
        total += rows[first, i] * rows[second, i]
    return total
