"""The base class of the linear classifiers."""

from abc import abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from genesift.arrays import Floats, Ints
from genesift.validation import validate_training_data


class LinearClassifier(ClassifierMixin, BaseEstimator):
    """A classifier with `coef_` and `intercept_`. A subclass writes `_solve`."""

    classes_: NDArray

    @abstractmethod
    def _solve(self, X: Floats, y: Ints) -> tuple[Floats, Floats]:
        """Weights and intercepts: one row, for the second class, if there are two; else a row per class."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.coef_, self.intercept_ = self._solve(*validate_training_data(self, X, y))
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        scores = validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray:
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)]
