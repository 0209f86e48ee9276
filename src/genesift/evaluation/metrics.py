"""Measures of classification. Each pools samples along the last axis and keeps the leading axes."""

import numpy as np

from genesift.arrays import Floats, Ints

METRICS = ("balanced_accuracy", "accuracy", "sensitivity", "specificity", "ppv", "npv", "informedness", "auc")


def confusion_matrix(y: Ints, predictions: Ints, n_classes: int) -> Floats:
    """Counts by true class (rows) and predicted class (columns)."""
    indicators = np.eye(n_classes)
    return indicators[y].T @ indicators[predictions]


def all_metrics(y: Ints, scores: Floats) -> dict[str, Floats]:
    """From scores shaped (..., samples, classes). With two classes the second is positive; with more,
    each measure is the mean over classes, one against the rest. A share of no samples counts as zero.
    """
    n_classes = scores.shape[-1]
    confusion = confusion_matrix(y, scores.argmax(axis=-1), n_classes)
    true_positives = np.diagonal(confusion, axis1=-2, axis2=-1)
    positives, called_positive = confusion.sum(axis=-1), confusion.sum(axis=-2)
    true_negatives = len(y) - positives - called_positive + true_positives
    recall = _share(true_positives, positives)
    specificity = _share(true_negatives, len(y) - positives)
    reported = [1] if n_classes == 2 else list(range(n_classes))
    by_class = {
        "sensitivity": recall,
        "specificity": specificity,
        "ppv": _share(true_positives, called_positive),
        "npv": _share(true_negatives, len(y) - called_positive),
        "informedness": recall + specificity - 1,
    }
    return {
        "balanced_accuracy": recall.mean(axis=-1),
        "accuracy": true_positives.sum(axis=-1) / len(y),
        **{name: values[..., reported].mean(axis=-1) for name, values in by_class.items()},
        "auc": np.mean([np.apply_along_axis(_auc, -1, scores[..., k], y == k) for k in reported], axis=0),
    }


def roc_curve(is_positive: np.ndarray, scores: Floats) -> tuple[Floats, Floats]:
    """False and true positive rates at every threshold, from (0, 0) to (1, 1)."""
    thresholds = np.append(np.inf, np.unique(scores)[::-1])
    negatives, positives = np.sort(scores[~is_positive]), np.sort(scores[is_positive])
    return (
        1 - np.searchsorted(negatives, thresholds) / len(negatives),
        1 - np.searchsorted(positives, thresholds) / len(positives),
    )


def _auc(scores: Floats, is_positive: np.ndarray) -> float:
    false_rate, true_rate = roc_curve(is_positive, scores)
    return float(np.trapezoid(true_rate, false_rate))


def _share(part: Floats, whole: Floats) -> Floats:
    return part / np.maximum(whole, 1)
