"""Linear discriminant analysis that stays well-behaved with more genes than samples."""

from genesift.arrays import Floats, Ints
from genesift.checks import require
from genesift.classifiers.base import LinearClassifier
from genesift.kernels.moments import class_moments
from genesift.kernels.ridge_lda import Moderation, RidgeLDA


class ShrinkageLDA(LinearClassifier):
    """Linear discriminant analysis with equal priors and a ridge, which works with few samples.

    Parameters
    ----------
    ridge : float, default=1.0
        The covariance gets this multiple of its mean nonzero eigenvalue on its diagonal.

    References
    ----------
    - Guo, Hastie and Tibshirani (2007). Regularized linear discriminant analysis and its application in
      microarrays. Biostatistics 8.
    """

    def __init__(self, ridge: float = 1.0) -> None:
        self.ridge = ridge

    def _solve(self, X: Floats, y: Ints) -> tuple[Floats, Floats]:
        require(self.ridge > 0, self, "ridge", "positive")
        means, squares = class_moments(X, y, len(self.classes_))
        model = RidgeLDA.of(X, y, means, squares, self.ridge, Moderation(quiet=1.0))
        weights = model.weights() / model.scales
        intercepts = -(weights * (means + means.sum(axis=0) / len(means))).sum(axis=1) / 2
        if len(means) == 2:
            return weights[1:] - weights[:1], intercepts[1:] - intercepts[:1]
        return weights, intercepts
