"""What a selector's algorithm is handed: clean arrays, and the statistics that most methods share."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.kernels.moments import class_moments
from genesift.targets.cox import RiskSets


@dataclass(frozen=True)
class TrainingSet:
    X: Floats  # (samples, genes), C-contiguous float64
    y: Ints  # class codes from 0
    groups: Ints | None
    sizes: Ints  # samples per class
    means: Floats  # (classes, genes)
    squares: Floats  # (classes, genes), summed squared deviations from the class mean
    columns: Ints  # where each gene is in the caller's matrix
    n_columns: int  # the width of the caller's matrix
    response: Floats = field(default_factory=lambda: np.empty(0))  # centred, where there are no classes
    risk_sets: RiskSets | None = None

    @classmethod
    def of(cls, X: Floats, y: Ints, groups: Ints | None = None) -> Self:
        sizes = np.bincount(y)
        means, squares = class_moments(X, y, len(sizes))
        return cls(X, y, groups, sizes, means, squares, np.arange(X.shape[1]), X.shape[1])

    @property
    def n_genes(self) -> int:
        return self.X.shape[1]

    @property
    def n_classes(self) -> int:
        return len(self.sizes)

    @property
    def is_constant(self) -> Bools:
        return ~self.squares.any(axis=0) & (self.means == self.means[0]).all(axis=0)

    @cached_property
    def grand_means(self) -> Floats:
        return (self.sizes[:, None] * self.means).sum(axis=0) / len(self.y)

    @cached_property
    def between_squares(self) -> Floats:
        return (self.sizes[:, None] * (self.means - self.grand_means) ** 2).sum(axis=0)

    @cached_property
    def within_squares(self) -> Floats:
        return self.squares.sum(axis=0)

    @cached_property
    def deviations(self) -> Floats:
        """Standard deviations over all samples, as z-scoring uses them."""
        return np.sqrt((self.between_squares + self.within_squares) / len(self.y))

    @cached_property
    def fisher_ratio(self) -> Floats:
        """Squares between classes over those within; huge but finite if there are none within."""
        within = np.maximum(self.within_squares, 1e-24 * self.between_squares + np.finfo(float).tiny)
        return self.between_squares / within

    @cached_property
    def f_statistic(self) -> Floats:
        """One-way ANOVA's F."""
        return self.fisher_ratio * (max(len(self.y) - self.n_classes, 1) / max(self.n_classes - 1, 1))

    def best_first(self, *keys: Floats | Ints | Bools) -> Ints:
        """Genes by falling keys, the first key deciding. Ties go to the larger F, then the earlier column."""
        if keys and keys[0].dtype.kind == "f":  # without ties, the other keys are not needed
            falling = keys[0][order := np.negative(keys[0]).argsort()]
            if (falling[1:] < falling[:-1]).all():
                return order
        order = np.arange(self.n_genes)
        for key in (self.f_statistic, *reversed(keys)):
            order = order[_falling_order(key[order])]
        return order

    def take(self, genes: Ints) -> Self:
        return replace(
            self,
            X=self.X.take(genes, axis=1),
            means=self.means.take(genes, axis=1),
            squares=self.squares.take(genes, axis=1),
            columns=self.columns[genes],
        )

    def per_column(self, values: Floats, fill: float = 0.0) -> Floats:
        """Values of these genes laid out over the caller's columns, for a fitted attribute."""
        laid_out = np.full((*values.shape[:-1], self.n_columns), fill)
        laid_out[..., self.columns] = values
        return laid_out


def _falling_order(key: Floats | Ints | Bools) -> Ints:
    """A stable sort. NumPy's own is quick only for short integers; else sort unstably and mend the ties."""
    if key.dtype.kind != "f" and key.itemsize <= 2:
        return np.invert(key).argsort(kind="stable")
    values = np.negative(key, dtype=float)
    order = values.argsort()
    rising = values[order]
    is_step = rising[1:] != rising[:-1]
    if is_step.all():
        return order
    order[1:] += is_step.cumsum() << 32
    order.sort()
    return order & (2**32 - 1)
