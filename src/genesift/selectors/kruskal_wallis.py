"""The Kruskal-Wallis test."""

from genesift.arrays import Floats
from genesift.kernels.ranks import kruskal_wallis
from genesift.kernels.sorted_genes import score_sorted
from genesift.selectors.base import ScoreSelector, keep_ties
from genesift.selectors.training_set import TrainingSet


class KruskalWallis(ScoreSelector):
    """Ranks by the H statistic, corrected for ties. With two classes this is Wilcoxon's rank-sum test.

    Parameters
    ----------
    n_features_to_select : int or None, default=50
        How many genes `transform` keeps. None keeps all.

    Attributes
    ----------
    ranking_ : ndarray of shape (n_genes,)
        Each gene's rank, where 1 is the best.
    scores_ : ndarray of shape (n_genes,)
        The H statistic.
    classes_ : ndarray of shape (n_classes,)
        The class labels, sorted.

    References
    ----------
    - Kruskal and Wallis (1952). Use of ranks in one-criterion variance analysis. JASA 47.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import KruskalWallis
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> X[y == 1, 7] += 3
    >>> KruskalWallis(n_features_to_select=1).fit(X, y).get_support(indices=True)
    array([7])
    """

    def _score(self, data: TrainingSet) -> Floats:
        return keep_ties(score_sorted(kruskal_wallis, data.X, data.y))
