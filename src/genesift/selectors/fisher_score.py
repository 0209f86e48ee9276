"""The Fisher score."""

from genesift.arrays import Floats
from genesift.selectors.base import ScoreSelector
from genesift.selectors.training_set import TrainingSet


class FisherScore(ScoreSelector):
    """Ranks by the sum of squares between classes over that within them, which is the F test's order.

    Parameters
    ----------
    n_features_to_select : int or None, default=50
        How many genes `transform` keeps. None keeps all.

    Attributes
    ----------
    ranking_ : ndarray of shape (n_genes,)
        Each gene's rank, where 1 is the best.
    scores_ : ndarray of shape (n_genes,)
        The ratio of the sums of squares.
    classes_ : ndarray of shape (n_classes,)
        The class labels, sorted.

    References
    ----------
    - Dudoit, Fridlyand and Speed (2002). Comparison of discrimination methods for the classification of
      tumors using gene expression data. JASA 97.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import FisherScore
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> X[y == 1, 7] += 3
    >>> FisherScore(n_features_to_select=1).fit(X, y).get_support(indices=True)
    array([7])
    """

    def _score(self, data: TrainingSet) -> Floats:
        return data.fisher_ratio
