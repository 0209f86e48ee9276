"""The linear SVM with a 2-norm soft margin."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils.class_weight import compute_class_weight

from genesift.arrays import Floats, Ints
from genesift.classifiers.base import LinearClassifier
from genesift.kernels.svm import STIFFEST, solve
from genesift.validation import require

_GENES_PER_BLOCK = 2048


class LinearSVM(LinearClassifier):
    """Minimises `w.w + C * sum(slack^2)` exactly, with an unpenalised bias; one-vs-rest for more classes.

    `class_weight` scales C for each class's samples: None, "balanced" or a mapping from class to weight.
    """

    def __init__(self, C: float = 1.0, class_weight: str | Mapping[Any, float] | None = None) -> None:
        self.C = C
        self.class_weight = class_weight

    def _solve(self, X: Floats, y: Ints) -> tuple[Floats, Floats]:
        require(isinstance(self.C, Real) and 0 < self.C < np.inf, self, "C", "a positive number")
        means = X.mean(axis=0)
        is_gram = X.shape[1] >= len(X)
        matrix = _centred_gram(X, means) if is_gram else np.subtract(X.T, means[:, None], order="C")
        scale = np.median(matrix.diagonal() if is_gram else np.einsum("ij,ij->i", matrix, matrix))
        costs = self.C * self._class_weights(y)[y]
        costs /= max(1.0, costs.max() * scale / STIFFEST)

        positives = range(len(self.classes_)) if len(self.classes_) > 2 else [1]
        coefficients, biases = np.empty((len(positives), len(matrix))), np.empty(len(positives))
        for row, positive in enumerate(positives):
            sided = costs * [y != positive, y == positive]
            biases[row] = solve(matrix, is_gram, sided, np.zeros(len(X)), coefficients[row])
        weights = coefficients @ X if is_gram else coefficients
        return weights, biases - weights @ means

    def _class_weights(self, y: Ints) -> Floats:
        if self.class_weight is None:
            return np.ones(len(self.classes_))
        if self.class_weight == "balanced":
            return len(y) / (len(self.classes_) * np.bincount(y))
        weights = compute_class_weight(self.class_weight, classes=self.classes_, y=self.classes_[y])
        require(np.isfinite(weights).all() and weights.min() > 0, self, "class_weight", "positive numbers")
        return weights


def _centred_gram(X: Floats, means: Floats) -> Floats:
    """Centring first keeps large offsets from swamping the differences; blocks avoid a copy of X."""
    gram = np.zeros((len(X), len(X)))
    for start in range(0, X.shape[1], _GENES_PER_BLOCK):
        genes = slice(start, start + _GENES_PER_BLOCK)
        block = X[:, genes] - means[genes]
        gram += block @ block.T
    return gram
