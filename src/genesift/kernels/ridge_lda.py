"""The ridge-penalised discriminant that moderated LDA ranks by and shrinkage LDA classifies with."""

from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np
from scipy.linalg.lapack import dposv

from genesift.arrays import Floats, Ints

_BLOCK = 2048  # genes or samples whose residuals are held at once


@dataclass(frozen=True)
class Moderation:
    """A gene's scale is sd + quiet m + loud sd² / m, from its within-class deviation sd and the median one m.

    The second term holds back genes that hardly vary, and the third those that vary much.
    """

    quiet: float
    loud: float = 0.0

    def scales(self, deviations: Floats, median: float) -> Floats:
        return deviations + self.quiet * median + self.loud / median * deviations**2


@dataclass(frozen=True)
class RidgeLDA:
    """Classes that share one covariance, on genes divided by `scales`.

    The covariance is the mean of the classes' own, so a small class counts as much as a large one.
    It gets `ridge` times its mean nonzero eigenvalue on its diagonal.
    """

    X: Floats
    y: Ints
    means: Floats  # (classes, genes)
    scales: Floats
    median_deviation: float  # of the genes that vary within classes
    sample_scales: Floats  # (samples, 1); residuals times these have the covariance as their cross-product
    ridge: float

    @classmethod
    def of(
        cls, X: Floats, y: Ints, means: Floats, squares: Floats, ridge: float, moderation: Moderation
    ) -> Self:
        freedoms = np.bincount(y) - 1
        shares = 1 / np.maximum(freedoms * np.count_nonzero(freedoms), 1)[:, None]
        deviations = np.sqrt((shares * squares).sum(axis=0))
        median = _median(deviations[deviations > 0])
        return cls(X, y, means, moderation.scales(deviations, median), median, np.sqrt(shares)[y], ridge)

    def contrasts(self, genes: slice | Ints = slice(None)) -> Floats:
        """Each class's mean, less the mean of the class means."""
        means = self.means[:, genes]
        return (means - means.sum(axis=0) / len(means)) / self.scales[genes]

    def covariance(self, genes: slice | Ints = slice(None)) -> Floats:
        """Of a few genes, without the ridge."""
        blocks = (self._residuals(rows, genes) for rows in _blocks(len(self.y)))
        return reduce(np.add, (residuals.T @ residuals for residuals in blocks))

    def weights(self) -> Floats:
        """A row per class. The system is solved over genes or over samples, whichever are fewer."""
        n_samples, n_genes = self.X.shape
        contrasts = self.contrasts()
        if n_genes <= n_samples:
            covariance = self.covariance()
            self._penalise(covariance)
            return _solve(covariance, contrasts.T).T

        gram, projections = np.zeros((n_samples, n_samples)), np.zeros((n_samples, len(contrasts)))
        for genes in _blocks(n_genes):
            residuals = self._residuals(slice(None), genes)
            gram += residuals @ residuals.T
            projections += residuals @ contrasts[:, genes].T
        penalty = self._penalise(gram)
        duals = _solve(gram, projections) * self.sample_scales
        # The duals sum to zero within each class, so X can stand in for its residuals.
        return (contrasts - duals.T @ self.X / self.scales) / penalty

    def _residuals(self, rows: slice, genes: slice | Ints) -> Floats:
        residuals = self.means[:, genes].take(self.y[rows], axis=0)
        np.subtract(self.X[rows, genes], residuals, out=residuals)
        residuals *= self.sample_scales[rows]
        residuals *= 1 / self.scales[genes]
        return residuals

    def _penalise(self, products: Floats) -> float:
        rank = min(max(len(self.y) - len(self.means), 1), len(products))
        penalty = self.ridge * (products.trace() / rank or 1.0)
        products.flat[:: len(products) + 1] += penalty
        return penalty


def _solve(system: Floats, sides: Floats) -> Floats:
    """By Cholesky's method, unless the ridge is too small to keep the system positive through rounding."""
    _, solutions, failure = dposv(system.T, sides)
    return np.linalg.solve(system, sides) if failure else solutions


def _blocks(length: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, length, _BLOCK)]


def _median(values: Floats) -> float:
    """1 if there are no values. NumPy's own median would double the time of a small fit."""
    rising, n = np.sort(values), len(values)
    return (rising[(n - 1) // 2] + rising[n // 2]) / 2 if n else 1.0
