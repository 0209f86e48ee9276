"""The level below which linear values are noise, and are raised before the log is taken."""

import numpy as np

from genesift.arrays import Floats

_MOST_VALUES = 200_000
_STRAY, _COMMON = 0.005, 0.02  # shares of the values
_HIGHEST_FLOOR = 20.0  # the usual one for Affymetrix's early, background-subtracted values


def default_floor(values: Floats) -> float:
    """Near the lowest values, unless many are zero or negative. No single value can move it far."""
    glimpse = values[:, :: 1 + values.size // _MOST_VALUES].ravel()
    glimpse = np.sort(glimpse[~np.isnan(glimpse)])
    negatives, positives = glimpse[glimpse < 0], glimpse[glimpse > 0]
    if len(positives) == 0:
        return 1.0
    floor = positives[min(max(len(positives) // 1000, 2), len(positives) // 10)]
    # Zeros mean that little was detected. Values below zero show how large the noise round zero is.
    for_zeros = min(1.0, positives[len(positives) * 3 // 4] / 8)
    floor = _towards(floor, for_zeros, len(glimpse) - len(positives), len(glimpse))
    if len(negatives):
        for_negatives = np.clip(-negatives[len(negatives) // 2], min(floor, _HIGHEST_FLOOR), _HIGHEST_FLOOR)
        floor = _towards(floor, for_negatives, len(negatives), len(glimpse))
    return float(f"{floor:.2g}")


def _towards(floor: float, target: float, count: int, total: int) -> float:
    """All the way if such values are common, and not at all if they are strays."""
    weight = np.clip(((count - 1) / total - _STRAY) / (_COMMON - _STRAY), 0, 1)
    return floor * (target / floor) ** weight
