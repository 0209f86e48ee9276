"""Library sizes by the trimmed mean of M-values (Robinson and Oshlack 2010), one sample at a time."""

import math

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel
from genesift.kernels.quickselect import smallest

_RATIO_TRIM = 0.3
_ABUNDANCE_TRIM = 0.05


@kernel()
def effective_library_size(profile: Floats, columns: Ints, reference: Floats) -> float:
    """The depth of a sample's `columns` times their TMM factor, judged on those that are nonzero in both."""
    depth, reference_depth, size = 0.0, 0.0, 0
    genes, pairs = np.empty(len(columns), dtype=np.uint32), np.empty((2, len(columns)))
    for j in range(len(columns)):
        count, place = profile[np.uint64(columns[j])], np.uint64(size)
        depth += 0.0 if math.isnan(count) else count
        reference_depth += reference[j]
        genes[place], pairs[0, place], pairs[1, place] = j, count / reference[j], count * reference[j]
        size += (count > 0) & (reference[j] > 0)
    if size == 0:
        return 1.0

    ratios, abundances = pairs[0, :size].view(np.int64), pairs[1, :size].view(np.int64)
    (low, high), (faint, bright) = _limits(ratios, _RATIO_TRIM), _limits(abundances, _ABUNDANCE_TRIM)
    n_kept = 0
    for k in range(size):
        genes[np.uint64(n_kept)] = genes[k]
        n_kept += (
            (low <= ratios[k]) & (ratios[k] <= high) & (faint <= abundances[k]) & (abundances[k] <= bright)
        )
    total, total_weight = 0.0, 0.0
    for k in range(n_kept):
        count, usual = profile[columns[genes[k]]], reference[genes[k]]
        variance = 1 / count - 1 / depth + 1 / usual - 1 / reference_depth
        if variance <= 0:  # a handful of genes
            return depth
        total, total_weight = total + math.log(count / usual) / variance, total_weight + 1 / variance
    return reference_depth * math.exp(total / total_weight) if n_kept else depth


@inner()
def _limits(keys: Ints, trim: float) -> tuple[int, int]:
    cut = int(len(keys) * trim)
    return smallest(keys, cut), smallest(keys, len(keys) - 1 - cut)
