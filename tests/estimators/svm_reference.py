"""Slow, obvious versions of the 2-norm SVM and of recursive elimination, for the tests that share them."""

import math

import numpy as np
from scipy.optimize import nnls
from sklearn.feature_selection import f_classif


def reference_svm(X, is_positive, C=1.0):
    """w and b. The dual, as non-negative least squares, finds the support; least squares does the rest."""
    n_samples, n_genes = X.shape
    signs, roots = np.where(is_positive, 1.0, -1.0), np.sqrt(np.broadcast_to(C, n_samples))
    centred = X - X.mean(axis=0)
    balance = 1e4 * max(np.abs(centred).max(), 1 / roots.min()) * signs
    dual = np.vstack([centred.T * signs, np.diag(1 / roots), balance])
    support = nnls(dual, np.r_[np.zeros(n_genes), roots, 0], maxiter=100_000)[0] > 0

    samples = np.c_[centred, np.ones(n_samples)]
    while True:
        design = np.vstack([(samples * roots[:, None])[support], np.eye(n_genes, n_genes + 1)])
        targets, scales = np.r_[(signs * roots)[support], np.zeros(n_genes)], np.linalg.norm(design, axis=0)
        solution = np.linalg.lstsq(design / scales, targets)[0] / scales
        margins = support * signs * (samples @ solution)
        if margins.max() < 1 + 1e-13:
            return solution[:-1], solution[-1] - X.mean(axis=0) @ solution[:-1]
        support[margins.argmax()] = False  # on stiff problems, rounding lets in a sample too many


def reference_machines(X, y, C=1.0, n_classes=None):
    """One-vs-rest weights and biases."""
    n_classes = n_classes or y.max() + 1
    fits = [reference_svm(X, y == label, C) for label in ([1] if n_classes == 2 else range(n_classes))]
    return np.array([w for w, _ in fits]), np.array([b for _, b in fits])


def reference_elimination(X, y, step, importance):
    """The genes, best first. `importance` takes the list of those that remain."""
    f_statistic, remaining, dropped = f_classif(X, y)[0], list(range(X.shape[1])), []
    while remaining:
        values = dict(zip(remaining, importance(remaining), strict=True))
        remaining.sort(key=lambda gene: (-float(f"{values[gene]:.7e}"), -f_statistic[gene], gene))
        n_dropped = step if step >= 1 else math.ceil(round(step * len(remaining), 9))
        remaining, dropped = remaining[:-n_dropped], remaining[-n_dropped:] + dropped
    return dropped
