"""Turns scores into probabilities with one positive factor, so the likeliest class is the predicted one."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from genesift.arrays import Floats, Ints


def fit_sharpness(scores: Floats, y: Ints) -> float:
    """The factor for which softmax(factor * scores) best fits out-of-fold scores, with classes weighted equally.

    `scores` is (repeats, samples, classes). Platt's soft targets keep a perfect study from claiming certainty.
    """
    n_classes, sizes = scores.shape[-1], np.bincount(y)[y, None]
    doubt = 1 / (sizes + 2)
    targets = np.where(np.eye(n_classes, dtype=bool)[y], 1 - doubt, doubt / (n_classes - 1))
    unit = float((scores - scores.mean(axis=-1, keepdims=True)).std()) or 1.0

    def loss(log_factor: float) -> float:
        return -float((targets / sizes * log_softmax(np.exp(log_factor) / unit * scores, axis=-1)).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-6, 4), method="bounded").x)) / unit
