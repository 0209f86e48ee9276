"""Checks that the estimators share."""

from numbers import Integral
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from genesift.arrays import Floats, Ints
from genesift.targets.cox import RiskSets


def validate_training_data(estimator: Any, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Ints]:
    """X as C-contiguous float64 and y as codes from 0. Sets `classes_` and `n_features_in_`."""
    if _is_clean(X, estimator) and type(y) is np.ndarray and y.shape == (len(X),) and y.dtype.kind in "biuU":
        values, labels, estimator.n_features_in_ = X, y, X.shape[1]
    else:
        values, labels = validate_data(estimator, X, y, dtype=np.float64, order="C")
        check_classification_targets(labels)
    estimator.classes_, codes = _classes_and_codes(labels)
    if len(estimator.classes_) < 2:
        raise ValueError(f"{type(estimator).__name__} needs two or more classes, but y has one class.")
    return values, codes


def _classes_and_codes(labels: NDArray) -> tuple[NDArray, Ints]:
    """NumPy's own `return_inverse` takes as long as a small fit."""
    rising = np.sort(labels)
    is_first = np.ones(len(rising), dtype=bool)
    is_first[1:] = rising[1:] != rising[:-1]
    classes = rising[is_first]
    return classes, classes.searchsorted(labels)


def validate_response(estimator: Any, X: ArrayLike, y: Any) -> tuple[Floats, Floats, RiskSets | None]:
    """X, and y as numbers. Records of event, time and perhaps stratum give their martingale residuals."""
    risk_sets = None
    if fields := getattr(getattr(y, "dtype", None), "names", None):
        event, time, *strata = (np.asarray(y[name]) for name in fields)
        if event.dtype != bool or not event.any() or not np.isfinite(time).all():
            raise ValueError("Survival is a record of True or False for the event, and then a finite time.")
        risk_sets = RiskSets.of(time.astype(float), event, *strata[:1])
        y = risk_sets.at(np.zeros(len(time)))[1]
    if (
        _is_clean(X, estimator)
        and type(y) is np.ndarray
        and y.shape == (len(X),)
        and _is_clean(y[None], estimator)
    ):
        estimator.n_features_in_ = X.shape[1]
        return X, y, risk_sets
    values, y = validate_data(estimator, X, y, dtype=np.float64, order="C", y_numeric=True)
    return values, y.astype(float), risk_sets


def validate_new_data(estimator: Any, X: ArrayLike) -> Floats:
    """X as float64, if the estimator is fitted and X has its genes."""
    if _is_clean(X, estimator) and X.shape[1] == getattr(estimator, "n_features_in_", None):
        return X
    check_is_fitted(estimator)
    return validate_data(estimator, X, dtype=np.float64, reset=False)


def _is_clean(X: ArrayLike, estimator: Any) -> TypeGuard[NDArray]:
    """Whether scikit-learn's checks would pass X unchanged. They take longer than a small fit does."""
    return (
        type(X) is np.ndarray
        and X.dtype == np.float64
        and X.flags.c_contiguous
        and X.ndim == 2
        and X.size > 0
        and not hasattr(estimator, "feature_names_in_")
        and bool(np.isfinite(np.vdot(X, X)))
    )


def class_weights(estimator: Any, y: Ints) -> Floats:
    """The estimator's `class_weight`, as a number for each class code."""
    classes = estimator.classes_
    if estimator.class_weight is None:
        return np.ones(len(classes))
    if estimator.class_weight == "balanced":
        return len(y) / (len(classes) * np.bincount(y))
    weights = compute_class_weight(estimator.class_weight, classes=classes, y=classes[y])
    require(np.isfinite(weights).all() and weights.min() > 0, estimator, "class_weight", "positive numbers")
    return weights


def require(condition: object, estimator: Any, parameter: str, expected: str) -> None:
    if not condition:
        value = getattr(estimator, parameter)
        raise ValueError(f"{type(estimator).__name__}'s {parameter} must be {expected}, not {value!r}.")


def require_count(estimator: Any, parameter: str, least: int = 1) -> None:
    value = getattr(estimator, parameter)
    is_count = isinstance(value, Integral) and int(value) >= least
    require(is_count, estimator, parameter, f"a whole number of {least} or more")
