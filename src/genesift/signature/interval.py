"""Confidence intervals for a balanced accuracy."""

import numpy as np

from genesift.arrays import Ints

_Z = 1.96

# Out-of-fold predictions share training samples, so they say less than as many independent ones would.
# The factor is set by simulation: see benchmarks/calibration.py.
CROSS_VALIDATION_INFLATION = 3.0


def accuracy_interval(
    balanced_accuracy: float, class_sizes: Ints, inflation: float = CROSS_VALIDATION_INFLATION
) -> tuple[float, float]:
    """Wilson's 95% interval, at the sample size for which a plain accuracy would vary `inflation` times as much."""
    n = len(class_sizes) ** 2 / (1 / class_sizes).sum() / inflation
    p, pull = balanced_accuracy, _Z**2 / n
    centre = (p + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * p * (1 - p) + pull**2 / 4) / (1 + pull)
    return float(max(centre - margin, 0)), float(min(centre + margin, 1))
