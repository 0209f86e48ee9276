"""The Kullback-Leibler divergence between classes."""

from itertools import combinations
from math import comb

import numpy as np

from genesift.arrays import Floats
from genesift.checks import require
from genesift.selectors.base import ScoreSelector
from genesift.selectors.training_set import TrainingSet


class KLDivergence(ScoreSelector):
    """Ranks by KL(a, b) + KL(b, a) between the classes' Gaussians, averaged over pairs of classes.

    Parameters
    ----------
    n_features_to_select : int or None, default=50
        How many genes `transform` keeps. None keeps all.
    variance_floor : float, default=0.1
        A class's variance is at least this share of the gene's variance over all samples.

    Attributes
    ----------
    ranking_ : ndarray of shape (n_genes,)
        Each gene's rank, where 1 is the best.
    scores_ : ndarray of shape (n_genes,)
        The mean divergence, in nats.
    classes_ : ndarray of shape (n_classes,)
        The class labels, sorted.

    References
    ----------
    - Kullback and Leibler (1951). On information and sufficiency. Annals of Mathematical Statistics 22.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import KLDivergence
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> X[y == 1, 7] += 3
    >>> KLDivergence(n_features_to_select=1).fit(X, y).get_support(indices=True)
    array([7])
    """

    def __init__(self, n_features_to_select: int | None = 50, variance_floor: float = 0.1) -> None:
        super().__init__(n_features_to_select)
        self.variance_floor = variance_floor

    def _check_parameters(self) -> None:
        require(self.variance_floor > 0, self, "variance_floor", "positive")

    def _score(self, data: TrainingSet) -> Floats:
        means = data.means
        variances = np.maximum(data.squares / data.sizes[:, None], self.variance_floor * data.deviations**2)
        total = np.zeros(data.n_genes)
        for a, b in combinations(range(data.n_classes), 2):
            gap = (means[a] - means[b]) ** 2
            total += ((variances[a] + gap) / variances[b] + (variances[b] + gap) / variances[a]) / 2 - 1
        return total / comb(data.n_classes, 2)
