"""How far samples lie from every class that a model knows, in deviations for each gene."""

import numpy as np

from genesift.arrays import Floats
from genesift.prepare.clouds import Clouds

_RIDGE = 0.5
_FARTHEST_ALONG_A_CLASS = 2  # a sample may be twice as marked as its class's mean
_LARGEST_STEP = 6  # so that one wild gene does not decide


def sample_distances(clouds: Clouds, z_scores: Floats) -> Floats:
    """From the nearest line that runs from the classes' centre through a class."""
    whitening = _whitening(clouds)
    points = (z_scores - clouds.centre) @ whitening
    distances = []
    for axis in (clouds.means - clouds.centre) @ whitening:
        along = np.clip((points * axis).sum(axis=1) / max(axis @ axis, 1e-12), 0, _FARTHEST_ALONG_A_CLASS)
        steps = np.minimum(np.abs(points - along[:, None] * axis), _LARGEST_STEP)
        distances.append(np.sqrt((steps**2).mean(axis=1)))
    return np.min(distances, axis=0)


def mean_distance(clouds: Clouds, z_scores: Floats) -> float:
    """Of the samples' mean, from the nearest mean that any mix of the classes could have."""
    whitening = _whitening(clouds)
    corners = (clouds.means - z_scores.mean(axis=0)) @ whitening
    nearest = corners.mean(axis=0)
    for _ in range(100):  # Frank and Wolfe's steps towards the nearest point of the corners' hull
        step = corners[(corners @ nearest).argmin()] - nearest
        nearest = nearest + np.clip(-(nearest @ step) / max(step @ step, 1e-12), 0, 1) * step
    return float(np.sqrt((nearest**2).mean()))


def by_chance(n_genes: int) -> float:
    """The distance that one in a thousand Gaussian samples exceeds, by Wilson and Hilferty's approximation."""
    spread = 2 / (9 * n_genes)
    return float((1 - spread + 3.09 * np.sqrt(spread)) ** 1.5)


def _whitening(clouds: Clouds) -> Floats:
    variances, axes = np.linalg.eigh(clouds.widened(_RIDGE))
    return (axes / np.sqrt(variances)) @ axes.T
