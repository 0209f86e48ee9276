"""Library sizes by the trimmed mean of M-values (Robinson and Oshlack 2010), one sample at a time."""

import numpy as np

from genesift.arrays import Bools, Floats

_RATIO_TRIM = 0.3
_ABUNDANCE_TRIM = 0.05


def reference_profile(counts: Floats) -> Floats:
    """The average sample at the average depth. Unlike a chosen sample, it puts no patient in a shared model."""
    depths = np.array([max(np.nansum(row), 1.0) for row in counts])
    total_shares = sum(np.nan_to_num(row) / depth for row, depth in zip(counts, depths, strict=True))
    return total_shares / (~np.isnan(counts)).sum(axis=0) * depths.mean()


def effective_library_size(counts: Floats, reference: Floats) -> float:
    """The sample's depth times its TMM factor, judged on the genes that are nonzero in both."""
    in_both = (counts > 0) & (reference > 0)
    if not in_both.any():
        return 1.0
    depth, reference_depth = np.nansum(counts), reference.sum()
    counts, reference = counts[in_both], reference[in_both]
    is_kept = _is_central(counts / reference, _RATIO_TRIM) & _is_central(counts * reference, _ABUNDANCE_TRIM)
    kept = np.flatnonzero(is_kept)
    counts, reference = counts[kept], reference[kept]
    variance = 1 / counts - 1 / depth + 1 / reference - 1 / reference_depth
    if len(kept) == 0 or variance.min() <= 0:  # a handful of genes
        return float(depth)
    return float(reference_depth * 2 ** np.average(np.log2(counts / reference), weights=1 / variance))


def _is_central(values: Floats, trim: float) -> Bools:
    ordered, cut = np.sort(values), int(len(values) * trim)
    return (values >= ordered[cut]) & (values <= ordered[-1 - cut])
