"""Checks that the estimators share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from genesift.arrays import Floats, Ints


def validate_training_data(estimator: Any, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints]:
    """X as C-contiguous float64 and y as codes from 0. Sets `classes_` and `n_features_in_`."""
    values, labels = validate_data(estimator, X, y, dtype=np.float64, order="C", ensure_min_samples=2)
    if labels.dtype.kind not in "biuU":
        check_classification_targets(labels)
    estimator.classes_, codes = np.unique(labels, return_inverse=True)
    if len(estimator.classes_) < 2:
        raise ValueError(f"{type(estimator).__name__} needs two or more classes, but y has one class.")
    return values, codes


def require(condition: object, estimator: Any, parameter: str, expected: str) -> None:
    if not condition:
        value = getattr(estimator, parameter)
        raise ValueError(f"{type(estimator).__name__}'s {parameter} must be {expected}, not {value!r}.")
