"""Checks that the estimators share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from genesift.arrays import Floats, Ints


def validate_training_data(estimator: Any, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints]:
    """X as C-contiguous float64 and y as codes from 0. Sets `classes_` and `n_features_in_`."""
    values, labels = validate_data(
        estimator, X, y, skip_check_array=_is_clean(X, y), dtype=np.float64, order="C", ensure_min_samples=2
    )
    if labels.dtype.kind not in "biuU":
        check_classification_targets(labels)
    estimator.classes_, codes = np.unique(labels, return_inverse=True)
    if len(estimator.classes_) < 2:
        raise ValueError(f"{type(estimator).__name__} needs two or more classes, but y has one class.")
    return values, codes


def _is_clean(X: ArrayLike, y: ArrayLike) -> bool:
    """Whether scikit-learn's checks would pass these unchanged. They take longer than a small fit does."""
    if type(X) is not np.ndarray or type(y) is not np.ndarray:
        return False
    return (
        X.dtype == np.float64
        and X.flags.c_contiguous
        and X.ndim == 2
        and X.size > 0
        and y.dtype.kind in "biuU"
        and y.shape == (len(X),)
        and len(y) >= 2
        and bool(np.isfinite(np.vdot(X, X)))
    )


def require(condition: object, estimator: Any, parameter: str, expected: str) -> None:
    if not condition:
        value = getattr(estimator, parameter)
        raise ValueError(f"{type(estimator).__name__}'s {parameter} must be {expected}, not {value!r}.")
