"""Fayyad and Irani's discretisation, and the statistics of the resulting table of intervals by classes."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.entropy import TIE, n_log_n
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel


@kernel()
def interval_statistics(values: Floats, orders: Ints, y: Ints) -> Floats:
    """Per gene: information gain, the intervals' entropy (both in bits) and chi-square, as (genes, 3).

    An interval is cut where that leaves the least class entropy, for as long as the cut pays for itself.
    """
    n_genes, n_samples = values.shape
    sizes = np.bincount(y)
    table = n_log_n(n_samples)
    class_bits = _bits(sizes, table)[0]
    statistics = np.empty((n_genes, 3))
    labels, can_cut = np.empty(n_samples, dtype=np.uint32), np.empty(n_samples, dtype=np.bool_)
    stops = np.empty(n_samples, dtype=np.int64)  # a stack: the ends of the intervals still to be tried
    counts, left, right = np.empty_like(sizes), np.empty_like(sizes), np.empty_like(sizes)

    def count(tally: Ints, start: int, stop: int) -> None:
        tally[:] = 0
        for label in labels[start:stop]:
            tally[label] += 1

    def best_cut(start: int, stop: int) -> int:
        """The first position of the upper part, or `start` if all values are equal. Ties go to the lowest."""
        left[:] = 0
        best, least, moved = start, np.inf, 0.0
        for cut in range(start + 1, stop):
            k = labels[cut - 1]
            below, above = left[k], counts[k] - left[k]
            left[k] += 1
            moved += (table[below + 1] - table[below]) + (table[above - 1] - table[above])
            bits = table[cut - start] + table[stop - cut] - moved  # up to a constant
            if (bits < least - TIE) & can_cut[cut]:
                best, least = cut, bits
        return best

    def pays(start: int, cut: int, stop: int) -> bool:
        """The minimum description length test."""
        count(left, start, cut)
        count(right, cut, stop)
        whole, k = _bits(counts, table)
        lower, k_lower = _bits(left, table)
        upper, k_upper = _bits(right, table)
        saving = k * whole / (stop - start) - k_lower * lower / (cut - start) - k_upper * upper / (stop - cut)
        return whole - lower - upper > np.log2((stop - start - 1) * (3.0**k - 2)) - saving

    for gene in range(n_genes):
        row, order, previous = values[gene], orders[gene], np.nan
        for position in range(n_samples):
            sample = order[position]
            labels[position], can_cut[position], previous = y[sample], row[sample] != previous, row[sample]
        bits_left, interval_bits, association = 0.0, table[n_samples], 0.0
        start, stops[0], depth = 0, n_samples, 0
        while depth >= 0:
            stop = stops[depth]
            count(counts, start, stop)
            cut = best_cut(start, stop)
            if cut > start and pays(start, cut, stop):
                depth += 1
                stops[depth] = cut
                continue
            bits_left += _bits(counts, table)[0]
            interval_bits -= table[stop - start]
            for k in range(len(sizes)):
                association += counts[k] ** 2 / (sizes[k] * (stop - start))
            start, depth = stop, depth - 1
        statistics[gene, 0] = (class_bits - bits_left) / n_samples
        statistics[gene, 1] = interval_bits / n_samples
        statistics[gene, 2] = n_samples * (association - 1)
    return statistics


@inner(forceinline=True)
def _bits(counts: Ints, table: Floats) -> tuple[float, int]:
    """The class entropy times the number of samples, and how many classes are present."""
    total, n_present, parts = 0, 0, 0.0
    for count in counts:
        total += count
        n_present += count > 0
        parts += table[count]
    return table[total] - parts, n_present
