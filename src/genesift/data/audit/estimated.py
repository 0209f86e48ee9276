"""Telling the fractional counts of salmon, kallisto and RSEM from TPM, FPKM and intensities."""

import numpy as np

from genesift.arrays import Floats
from genesift.data.audit.likeness import spread_out

_SAMPLES = 60


def are_estimated_counts(values: Floats) -> bool | None:
    """Whether values that are not logs still carry each sample's depth as counts do; None if in doubt."""
    values = values[spread_out(len(values), _SAMPLES)]
    totals, positive = np.nansum(values, axis=1), values[values > 0]
    is_per_million = (abs(totals / 1e6 - 1) < 0.01).all()
    if (values < 0).any() or not len(positive) or is_per_million:
        return False
    if _keeps_whole_reads(positive):
        return True
    seen = values[:, (values > 0).any(axis=0)]
    undetected = (seen == 0).mean(axis=1)
    if undetected.mean() < 0.001 or len(values) < 3:  # arrays measure something everywhere
        return False
    levels = _levels(seen)
    if levels.std() < 0.15:  # normalised for depth
        return False
    if (positive < 1).mean() > 0.1 and not _have_one_unit(seen):
        return False
    deeper_see_more = undetected.std() > 0 and np.corrcoef(levels, undetected)[0, 1] < -0.7
    return True if deeper_see_more and len(values) >= 8 and levels.std() > 0.25 else None


def _keeps_whole_reads(positive: Floats) -> bool:
    """A gene that shares no read with another keeps a whole count. Rounding makes halves as often as wholes."""
    lower = positive[(positive > positive.min()) & (positive <= np.median(positive))] % 1
    return bool(len(lower) and (lower == 0).mean() > max(0.1, 3 * (lower == 0.5).mean()))


def _levels(values: Floats) -> Floats:
    """The log of each sample's size, by the better expressed genes."""
    roots = np.sqrt(np.nan_to_num(values))
    means = roots.mean(axis=0)
    high = means >= np.quantile(means, 0.75)
    return 2 * np.log(np.median(roots[:, high] / means[high], axis=1) + 1e-3)


def _have_one_unit(values: Floats) -> bool:
    """Whether the least that a sample shows is about one read in all of them, as it is not in FPKM."""
    least = np.where(values > 0, values, np.inf).min(axis=1)
    return bool((least > 0.3).all())
