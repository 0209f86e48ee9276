"""Entropies of counts, by table look-up."""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.inner import inner

TIE = 1e-10  # quantities this close differ by rounding alone


@inner()
def n_log_n(largest: int) -> Floats:
    """n * log2(n) from 0 to `largest`. Counts that sum to n hold `table[n] - sum(table[counts])` bits."""
    table = np.zeros(largest + 1)
    for n in range(2, largest + 1):
        table[n] = n * np.log2(n)
    return table
