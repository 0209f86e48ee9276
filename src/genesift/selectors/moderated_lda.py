"""Moderated LDA, genesift's own selector."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.checks import require, require_count
from genesift.kernels.ridge_lda import RidgeLDA
from genesift.selectors.base import GeneSelector
from genesift.selectors.training_set import TrainingSet


class ModeratedLDA(GeneSelector):
    """Ranks by the weights of a ridge LDA on all genes. It uses their variances: give it logs, not z-scores.

    The classes take turns to name their heaviest gene. The first genes are then put in the order in which
    they add most to those before them.

    Parameters
    ----------
    n_features_to_select : int or None, default=50
        How many genes `transform` keeps. None keeps all.
    ridge : float, default=3.0
        The penalty, as a multiple of the covariance's mean nonzero eigenvalue.
    moderation : float, default=1.0
        Each gene is divided by its within-class deviation plus this multiple of the median one.
    shortlist : int, default=50
        How many of the first genes are reordered.

    Attributes
    ----------
    ranking_ : ndarray of shape (n_genes,)
        Each gene's rank, where 1 is the best.
    weights_ : ndarray of shape (n_classes, n_genes)
        The discriminant's weights on the scaled genes.
    classes_ : ndarray of shape (n_classes,)
        The class labels, sorted.

    References
    ----------
    - Guo, Hastie and Tibshirani (2007). Regularized linear discriminant analysis and its application in
      microarrays. Biostatistics 8.
    - Tusher, Tibshirani and Chu (2001). Significance analysis of microarrays applied to the ionizing
      radiation response. PNAS 98.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import ModeratedLDA
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> X[y == 1, 7] += 3
    >>> ModeratedLDA(n_features_to_select=1).fit(X, y).get_support(indices=True)
    array([7])
    """

    wants_z_scores = False

    def __init__(
        self,
        n_features_to_select: int | None = 50,
        ridge: float = 3.0,
        moderation: float = 1.0,
        shortlist: int = 50,
    ) -> None:
        super().__init__(n_features_to_select)
        self.ridge = ridge
        self.moderation = moderation
        self.shortlist = shortlist

    def _check_parameters(self) -> None:
        require(self.ridge > 0, self, "ridge", "positive")
        require(self.moderation > 0, self, "moderation", "positive")
        require_count(self, "shortlist")

    def _rank(self, data: TrainingSet) -> Ints:
        model = RidgeLDA.of(data.X, data.y, data.means, data.squares, self.ridge, self.moderation)
        weights = model.weights()
        self.weights_ = data.per_column(weights)
        order = _by_turns(np.abs(weights), data)
        top = order[: self.shortlist]
        order[: self.shortlist] = top[_forward_order(model.contrasts(top), model.covariance(top))]
        return order


def _by_turns(sizes: Floats, data: TrainingSet) -> Ints:
    """Every class's first gene, then every class's second, so that an easy class crowds none out."""
    if data.n_classes == 2:  # they mirror each other
        return data.best_first(sizes[1])
    places = np.empty(sizes.shape, dtype=np.int64)
    for place, size in zip(places, sizes, strict=True):
        place[data.best_first(size)] = np.arange(data.n_genes)
    return data.best_first(-places.min(axis=0), sizes.max(axis=0))


def _forward_order(means: Floats, covariance: Floats) -> Ints:
    """Add, one by one, the gene that most lowers Bhattacharyya's bound on the error between pairs of classes.

    That bound is the sum of exp(-D^2 / 8) over the pairs' Mahalanobis distances D.
    """
    firsts, seconds = np.triu_indices(len(means), k=1)
    gaps = means[firsts] - means[seconds]
    exponents = np.zeros((len(gaps), 1))
    order = np.arange(len(covariance))
    waiting = order.copy()
    for position in range(len(order)):
        trials = exponents - gaps[:, waiting] ** 2 / (8 * covariance[waiting, waiting])
        best = np.logaddexp.reduce(trials, axis=0).argmin()
        gene = order[position] = waiting[best]
        exponents, waiting = trials[:, best, None], waiting[waiting != gene]
        # What is left of the other genes, given this one.
        slopes = covariance[gene] / covariance[gene, gene]
        gaps = gaps - gaps[:, gene, None] * slopes
        covariance = covariance - covariance[:, gene, None] * slopes
    return order
