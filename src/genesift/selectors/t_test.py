"""Welch's t-test, and the F test for more classes."""

import numpy as np

from genesift.arrays import Floats
from genesift.selectors.base import ScoreSelector
from genesift.selectors.training_set import TrainingSet


class TTest(ScoreSelector):
    """Ranks by the size of Welch's t, or by the F statistic with more than two classes.

    Parameters
    ----------
    n_features_to_select : int or None, default=50
        How many genes `transform` keeps. None keeps all.

    Attributes
    ----------
    ranking_ : ndarray of shape (n_genes,)
        Each gene's rank, where 1 is the best.
    scores_ : ndarray of shape (n_genes,)
        The size of t, or the F statistic.
    classes_ : ndarray of shape (n_classes,)
        The class labels, sorted.

    References
    ----------
    - Welch (1947). The generalization of Student's problem when several different population variances are
      involved. Biometrika 34.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import TTest
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> X[y == 1, 7] += 3
    >>> TTest(n_features_to_select=1).fit(X, y).get_support(indices=True)
    array([7])
    """

    def _score(self, data: TrainingSet) -> Floats:
        return t_test_scores(data)


def t_test_scores(data: TrainingSet) -> Floats:
    if data.n_classes > 2:
        return data.f_statistic
    sizes = data.sizes[:, None]
    standard_error = np.sqrt((data.squares / (np.maximum(sizes - 1, 1) * sizes)).sum(axis=0))
    difference = np.abs(data.means[1] - data.means[0])
    return difference / np.maximum(standard_error, 1e-12 * difference + np.finfo(float).tiny)
