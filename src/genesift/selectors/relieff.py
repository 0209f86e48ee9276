"""ReliefF (Kononenko)."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.checks import require_count
from genesift.kernels.differences import manhattan_distances, weighted_differences
from genesift.selectors.base import ScoreSelector
from genesift.selectors.training_set import TrainingSet

_DISTANCES_AT_ONCE = 2_000_000


class ReliefF(ScoreSelector):
    """Ranks by how much more a gene differs from a sample's neighbours in other classes than in its own.

    Parameters
    ----------
    n_neighbors : int, default=10
        How many neighbours in each class a sample is compared with.

    Attributes
    ----------
    scores_ : ndarray of shape (n_genes,)
        The mean difference from other classes' neighbours less that from its own, as a share of the gene's
        range.

    References
    ----------
    - Kononenko (1994). Estimating attributes: analysis and extensions of RELIEF. ECML.
    """

    def __init__(self, n_features_to_select: int | None = 50, n_neighbors: int = 10) -> None:
        super().__init__(n_features_to_select)
        self.n_neighbors = n_neighbors

    def _check_parameters(self) -> None:
        require_count(self, "n_neighbors")

    def _score(self, data: TrainingSet) -> Floats:
        minima = data.X.min(axis=0)
        ranges = data.X.max(axis=0) - minima
        n_samples = len(data.y)
        height, samples = _DISTANCES_AT_ONCE // n_samples + 1, np.arange(n_samples)[:, None]
        strips = (
            manhattan_distances(data.X, minima, ranges, top, min(top + height, n_samples))
            for top in range(0, n_samples, height)
        )
        nearest = np.vstack([self._nearest(strip, n * height, data) for n, strip in enumerate(strips)])
        # Mutual neighbours are compared once.
        codes = np.maximum(samples, nearest) * n_samples + np.minimum(samples, nearest)
        pairs, places = np.unique(codes.ravel(), return_inverse=True)
        firsts, seconds = np.divmod(pairs, n_samples)
        weights = np.bincount(places, self._weights(data)[data.y].ravel()).astype(float)
        return weighted_differences(data.X, firsts, seconds, weights) / (ranges * n_samples)

    def _nearest(self, distances: Ints, top: int, data: TrainingSet) -> Ints:
        """For the samples from `top` on, their neighbours in each class in turn. In a small class, themselves too."""
        n_samples = len(data.y)
        np.fill_diagonal(distances[:, top:], distances.max() + 1)
        distances *= n_samples
        distances += np.arange(n_samples)  # a tie goes to the earlier sample
        by_class = (distances.compress(data.y == k, axis=1) for k in range(data.n_classes))
        return np.hstack([np.sort(own)[:, : self.n_neighbors] % n_samples for own in by_class])

    def _weights(self, data: TrainingSet) -> Floats:
        """For a sample of each class: -1 shared by its hits, and +1 by its misses, as their classes' priors say."""
        counts = np.minimum(data.sizes, self.n_neighbors)
        weights = data.sizes / (len(data.y) - data.sizes[:, None]) / counts
        np.fill_diagonal(weights, -1 / np.clip(data.sizes - 1, 1, self.n_neighbors))
        return weights.repeat(counts, axis=1)
