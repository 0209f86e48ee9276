"""Turns scores into log odds with one positive factor, so the likeliest class is the one with the highest score."""

import numpy as np

from genesift.arrays import Floats, Ints

_LOWEST, _HIGHEST, _HALVINGS = -6.0, 4.0, 14  # of the factor's logarithm, for scores of unit spread


def fit_sharpness(scores: Floats, y: Ints, weights: Floats | None = None) -> float:
    """The factor f for which softmax(f * scores) best fits out-of-fold scores, with classes weighted equally.

    `scores` is (repeats, samples, classes). With n = 1 / Σᵢ wᵢ², f maximises n Σᵢ wᵢ log pᵢ(yᵢ) + log(I) / 2, where
    I = Σᵢ wᵢ var(sᵢ) under pᵢ. That last term, Firth's, keeps a perfect study from claiming certainty.
    """
    weights = 1 / np.bincount(y)[y] if weights is None else weights
    weights = weights / weights.sum()
    centred = scores - scores.mean(axis=-1, keepdims=True)
    unit = float(centred.std()) or 1.0
    n, low, high = 1 / (weights @ weights), _LOWEST, _HIGHEST
    # Classes come first, as NumPy is slow to sum along a short last axis. Each sample's highest score is 0.
    below = np.ascontiguousarray(np.moveaxis(centred, -1, 0)) / unit
    below -= below.max(axis=0)
    own = np.take_along_axis(below, y[None, None], axis=0)[0]
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        p = np.exp(np.exp(middle) * below)
        p /= p.sum(axis=0)
        mean = (p * below).sum(axis=0)
        gaps = below - mean
        squares = p * gaps * gaps
        slope, information, skew = (
            (part @ weights).sum() / len(part)
            for part in (own - mean, squares.sum(axis=0), (squares * gaps).sum(axis=0))
        )
        low, high = (middle, high) if 2 * n * slope * information + skew > 0 else (low, middle)
    return float(np.exp((low + high) / 2)) / unit
