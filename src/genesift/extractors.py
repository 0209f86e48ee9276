"""Linear components of the selected genes. Both work in sample space, so genes may far outnumber samples."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import validate_data

from genesift.arrays import Floats
from genesift.checks import require, require_count, validate_new_data, validate_training_data

_NEGLIGIBLE, _ROUNDING = 1e-10, 1e-14


class Extractor(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Projects centred values on the rows of `components_`."""

    mean_: Floats
    components_: Floats

    @abstractmethod
    def fit(self, X: ArrayLike, y: Any) -> Self: ...

    def transform(self, X: ArrayLike) -> Floats:
        return validate_new_data(self, X) @ self.components_.T - self.mean_ @ self.components_.T

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)


class PCA(Extractor):
    """The leading principal components.

    Parameters
    ----------
    variance : float, default=0.8
        The fewest components that hold this share of the variance are kept.
    n_components : int or None, default=None
        A fixed number of components, which overrules `variance`.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_genes)
        The directions on which `transform` projects.
    mean_ : ndarray of shape (n_genes,)
        The genes' means, which `transform` subtracts first.

    References
    ----------
    - Zeng et al. (2008). Dimension reduction with redundant gene elimination for tumor classification. BMC
      Bioinformatics 9 (Suppl 6), S8.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import PCA
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> PCA(n_components=2).fit_transform(X, y).shape
    (40, 2)
    """

    def __init__(self, variance: float = 0.8, n_components: int | None = None) -> None:
        self.variance = variance
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        require(0 < self.variance <= 1, self, "variance", "above 0 and at most 1")
        if self.n_components is not None:
            require_count(self, "n_components")
        values = validate_data(self, X, dtype=np.float64)
        self.mean_ = values.mean(axis=0)
        centred = values - self.mean_
        is_wide = centred.shape[1] > centred.shape[0]
        variances, vectors = np.linalg.eigh(centred @ centred.T if is_wide else centred.T @ centred)
        variances, vectors = variances[::-1], vectors[:, ::-1]
        enough = 1 + np.count_nonzero(np.cumsum(variances) < self.variance * variances.sum())
        rank = np.count_nonzero(variances > _NEGLIGIBLE * variances[0])
        kept = vectors[:, : max(min(self.n_components or enough, rank), 1)].T
        self.components_ = kept @ centred if is_wide else kept.copy()
        lengths = np.sqrt(np.einsum("ij,ij->i", self.components_, self.components_))
        self.components_ /= np.where(lengths > 0, lengths, 1)[:, None]
        return self


class PLS(Extractor):
    """Partial least squares on class indicators.

    Parameters
    ----------
    n_components : int, default=3
        How many components are kept, if the data's rank allows it.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_genes)
        The directions on which `transform` projects.
    mean_ : ndarray of shape (n_genes,)
        The genes' means, which `transform` subtracts first.
    classes_ : ndarray of shape (n_classes,)
        The class labels, sorted.

    References
    ----------
    - Wold, Ruhe, Wold and Dunn (1984). The collinearity problem in linear regression: the partial least
      squares (PLS) approach to generalized inverses. SIAM Journal on Scientific and Statistical Computing 5.
    - Zeng et al. (2008). Dimension reduction with redundant gene elimination for tumor classification. BMC
      Bioinformatics 9 (Suppl 6), S8.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import PLS
    >>> X, y = np.random.default_rng(0).normal(size=(40, 30)), np.repeat([0, 1], 20)
    >>> PLS(n_components=2).fit_transform(X, y).shape
    (40, 2)
    """

    def __init__(self, n_components: int = 3) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: Any) -> Self:
        require_count(self, "n_components")
        values, codes = validate_training_data(self, X, y)
        self.mean_, n_genes = values.mean(axis=0), values.shape[1]
        # Deflating this small matrix gives the same components as deflating X. Two classes mirror each other.
        members = codes == np.arange(len(self.classes_) == 2, len(self.classes_))[:, None]
        # The means are taken from each product, since a centred X would be a second matrix.
        covariance = members @ values - members.sum(axis=1, keepdims=True) * self.mean_
        rounding = _ROUNDING * len(values) * np.linalg.norm(self.mean_)
        negligible = max(_NEGLIGIBLE * np.linalg.norm(covariance), rounding) ** 2
        rotations, loadings = np.zeros((2, min(self.n_components, n_genes), n_genes))
        n_found = 0
        while n_found < len(rotations) and (size := np.vdot(covariance, covariance)) > negligible:
            if len(covariance) == 1:
                weights = covariance[0] / size**0.5
            else:
                weights = np.linalg.svd(covariance.T, full_matrices=False)[0][:, 0]
            rotations[n_found] = rotation = weights - (loadings @ weights) @ rotations
            scores = values @ rotation - self.mean_ @ rotation
            loadings[n_found] = loading = (scores @ values - scores.sum() * self.mean_) / (scores @ scores)
            covariance -= (covariance @ rotation)[:, None] * loading
            n_found += 1
        self.components_ = rotations[: max(n_found, 1)]
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
