"""REDISC's loops: which samples each gene gets wrong, and which genes get different ones wrong."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.bits import popcount
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_ROUNDING = 1e-12  # a value this many deviations from a threshold is on it
_CHUNK = 128  # kept genes that a candidate meets at once


@kernel()
def error_sets(X: Floats, y: Ints, means: Floats, grand_means: Floats, deviations: Floats) -> Ints:
    """The samples that each gene's own classifier gets wrong, as bits in (words, genes).

    Two classes are split at the grand mean, and more at the midpoints between class means.
    A sample on a threshold is wrong, and so is every sample of two classes with the same mean.
    """
    n_samples, n_genes = X.shape
    n_classes = len(means)
    errors = np.zeros(((n_samples + 63) // 64, n_genes), dtype=np.uint64)
    low, high = np.empty(n_genes), np.empty(n_genes)
    for k in range(n_classes):
        low[:], high[:] = -np.inf, np.inf
        for rival in range(n_classes):
            if rival == k:
                continue
            for j in range(n_genes):
                own, other, slack = means[k, j], means[rival, j], _ROUNDING * deviations[j]
                threshold = grand_means[j] if n_classes == 2 else (own + other) / 2
                low[j] = max(low[j], threshold + slack if other <= own + slack else -np.inf)
                high[j] = min(high[j], threshold - slack if other >= own - slack else np.inf)
        for i in range(n_samples):
            if y[i] == k:
                row, words, bit = X[i], errors[i // 64], np.uint64(1) << np.uint64(i % 64)
                for j in range(n_genes):
                    words[j] |= np.uint64(0) if (low[j] < row[j]) & (row[j] < high[j]) else bit
    return errors


@kernel()
def complementary_genes(errors: Ints, delta: float) -> Ints:
    """Walk the genes, keeping each that makes at most `delta` of every kept gene's errors."""
    n_words, n_genes = errors.shape
    kept = np.empty(n_genes, dtype=np.int64)
    kept_errors = np.empty_like(errors)
    allowances = np.empty(n_genes, dtype=np.int64)
    shared = np.empty(_CHUNK, dtype=np.int64)
    n_kept = 0
    for gene in range(n_genes):
        is_redundant = False
        for start in range(0, n_kept, _CHUNK):
            size = min(_CHUNK, n_kept - start)
            shared[:size] = 0
            for w in range(n_words):
                word, others = errors[w, gene], kept_errors[w, start : start + size]
                for k in range(size):
                    shared[k] += popcount(word & others[k])
            allowed = allowances[start : start + size]
            for k in range(size):
                is_redundant |= shared[k] > allowed[k]
            if is_redundant:
                break
        if not is_redundant:
            n_errors = 0
            for w in range(n_words):
                kept_errors[w, n_kept] = errors[w, gene]
                n_errors += popcount(errors[w, gene])
            kept[n_kept], allowances[n_kept] = gene, _allowance(n_errors, delta)
            n_kept += 1
    return kept[:n_kept]


@inner()
def _allowance(n_errors: int, delta: float) -> int:
    """The most of a kept gene's errors that another may share. A faultless gene has DISC 1 with any other."""
    if n_errors == 0:
        return -1 if delta < 1 else 0
    allowed = int(delta * n_errors) + 1
    while allowed / n_errors > delta:
        allowed -= 1
    return allowed
