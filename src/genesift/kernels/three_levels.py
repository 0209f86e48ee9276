"""mRMR's loops: mutual information between genes that are cut into three levels and held as bits."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.bits import popcount
from genesift.kernels.entropy import TIE, n_log_n
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel


@kernel()
def level_sets(X: Floats, lower: Floats, upper: Floats) -> Ints:
    """The samples below `lower` and those above `upper`, as bits in (2, words, genes)."""
    n_samples, n_genes = X.shape
    levels = np.zeros((2, (n_samples + 63) // 64, n_genes), dtype=np.int64)
    for i in range(n_samples):
        row, low, high, bit = X[i], levels[0, i // 64], levels[1, i // 64], 1 << (i % 64)
        for j in range(n_genes):
            low[j] |= bit if row[j] < lower[j] else 0
            high[j] |= bit if row[j] > upper[j] else 0
    return levels


@kernel()
def relevances(levels: Ints, y: Ints) -> Floats:
    """Each gene's mutual information with the class, in bits."""
    _, n_words, n_genes = levels.shape
    n_samples, sizes, table = len(y), np.bincount(y), n_log_n(len(y))
    members = np.zeros((len(sizes), n_words), dtype=np.int64)
    for i in range(n_samples):
        members[y[i], i // 64] |= 1 << (i % 64)
    information = np.empty(n_genes)
    for gene in range(n_genes):
        bits, n_low, n_high = table[n_samples], 0, 0
        for k in range(len(sizes)):
            low = high = 0
            for w in range(n_words):
                low += popcount(levels[0, w, gene] & members[k, w])
                high += popcount(levels[1, w, gene] & members[k, w])
            bits += _split(table, sizes[k], low, high) - table[sizes[k]]
            n_low, n_high = n_low + low, n_high + high
        information[gene] = (bits - _split(table, n_samples, n_low, n_high)) / n_samples
    return information


@kernel()
def greedy_choice(
    levels: Ints, relevance: Floats, f_statistic: Floats, n_samples: int, n_wanted: int
) -> Ints:
    """Add, one by one, the gene whose relevance most exceeds its mean information with those chosen.

    The genes come by falling relevance, and `levels` is (genes, 2, words). Redundancy only grows as it is
    summed, so a gene's sum is carried on only while the gene could still win.
    """
    n_genes, _, n_words = levels.shape
    table = n_log_n(n_samples)
    totals = np.zeros((n_genes, 2), dtype=np.int64)
    for gene in range(n_genes):
        for w in range(n_words):
            totals[gene, 0] += popcount(levels[gene, 0, w])
            totals[gene, 1] += popcount(levels[gene, 1, w])

    def information(a: int, b: int) -> float:
        low_low = low_high = high_low = high_high = 0
        for w in range(n_words):
            low_low += popcount(levels[a, 0, w] & levels[b, 0, w])
            low_high += popcount(levels[a, 0, w] & levels[b, 1, w])
            high_low += popcount(levels[a, 1, w] & levels[b, 0, w])
            high_high += popcount(levels[a, 1, w] & levels[b, 1, w])
        a_low, a_high, b_low, b_high = totals[a, 0], totals[a, 1], totals[b, 0], totals[b, 1]
        joint = (
            _split(table, a_low, low_low, low_high)
            + _split(table, a_high, high_low, high_high)
            + _split(
                table, n_samples - a_low - a_high, b_low - low_low - high_low, b_high - low_high - high_high
            )
        )
        margins = _split(table, n_samples, a_low, a_high) + _split(table, n_samples, b_low, b_high)
        return (joint - margins + table[n_samples]) / n_samples

    chosen = np.zeros(n_wanted, dtype=np.int64)
    redundancy, n_summed = np.zeros(n_genes), np.zeros(n_genes, dtype=np.int64)
    for n_chosen in range(1, n_wanted):
        redundancy[chosen[n_chosen - 1]] = np.inf
        best, best_score, share = 0, -1e9, 1 / n_chosen
        for gene in range(n_genes):
            if relevance[gene] < best_score - TIE:
                break
            score = relevance[gene] - redundancy[gene] * share
            while score >= best_score - TIE and n_summed[gene] < n_chosen:
                redundancy[gene] += information(gene, chosen[n_summed[gene]])
                n_summed[gene] += 1
                score = relevance[gene] - redundancy[gene] * share
            if score > best_score + TIE or (
                score >= best_score - TIE and f_statistic[gene] > f_statistic[best]
            ):
                best, best_score = gene, score
        chosen[n_chosen] = best
    return chosen


@inner(forceinline=True)
def _split(table: Floats, total: int, low: int, high: int) -> float:
    """The sum of n log n over the three levels of `total` samples."""
    return table[low] + table[high] + table[total - low - high]
