"""ReliefF (Kononenko)."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.checks import require_count
from genesift.kernels.differences import manhattan_distances, weighted_differences
from genesift.selectors.base import ScoreSelector
from genesift.selectors.training_set import TrainingSet


class ReliefF(ScoreSelector):
    """Ranks by how much more a gene differs from a sample's neighbours in other classes than in its own.

    Parameters
    ----------
    n_features_to_select : int or None, default=50
        How many genes `transform` keeps. None keeps all.
    n_neighbors : int, default=10
        How many neighbours in each class a sample is compared with.

    Attributes
    ----------
    ranking_ : ndarray of shape (n_genes,)
        Each gene's rank, where 1 is the best.
    scores_ : ndarray of shape (n_genes,)
        The mean difference from other classes' neighbours less that from its own, as a share of the gene's
        range.
    classes_ : ndarray of shape (n_classes,)
        The class labels, sorted.

    References
    ----------
    - Kononenko (1994). Estimating attributes: analysis and extensions of RELIEF. ECML.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import ReliefF
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> X[y == 1, 7] += 3
    >>> ReliefF(n_features_to_select=1).fit(X, y).get_support(indices=True)
    array([7])
    """

    def __init__(self, n_features_to_select: int | None = 50, n_neighbors: int = 10) -> None:
        super().__init__(n_features_to_select)
        self.n_neighbors = n_neighbors

    def _check_parameters(self) -> None:
        require_count(self, "n_neighbors")

    def _score(self, data: TrainingSet) -> Floats:
        minima = data.X.min(axis=0)
        ranges = data.X.max(axis=0) - minima
        weights = self._neighbour_weights(manhattan_distances(data.X, minima, ranges), data)
        weights = np.tril(weights + weights.T, -1)  # mutual neighbours are then compared once
        firsts, seconds = weights.nonzero()
        return weighted_differences(data.X, firsts, seconds, weights[firsts, seconds]) / (
            ranges * len(data.y)
        )

    def _neighbour_weights(self, distances: Ints, data: TrainingSet) -> Floats:
        """Row i: -1 shared by sample i's nearest hits, and +1 by its misses, as their classes' priors say."""
        n_samples = len(data.y)
        np.fill_diagonal(distances, distances.max() + 1)
        distances = distances * n_samples + np.arange(n_samples)  # a tie goes to the earlier sample
        weights = np.zeros(distances.shape)
        for k, size in enumerate(data.sizes):
            is_member = data.y == k
            nearest = np.sort(distances.compress(is_member, axis=1))[:, : self.n_neighbors] % n_samples
            hit = -1 / max(min(self.n_neighbors, size - 1), 1)
            miss = size / (n_samples - data.sizes[data.y]) / min(self.n_neighbors, size)
            np.put_along_axis(weights, nearest, np.where(is_member, hit, miss)[:, None], axis=1)
        return weights
