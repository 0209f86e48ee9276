"""The base classes: they validate, set constant genes aside and build the ranking."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from genesift.arrays import Bools, Floats, Ints
from genesift.checks import require_count, validate_training_data
from genesift.selectors.training_set import TrainingSet


class GeneSelector(SelectorMixin, BaseEstimator):
    """A selector that ranks every gene. A subclass writes `_rank`.

    After `fit`, `ranking_` is a permutation of 1..p in which 1 is the best gene.
    """

    wants_z_scores: ClassVar[bool] = True
    """False asks the workflow for the prepared values before z-scoring."""

    def __init__(self, n_features_to_select: int | None = 50) -> None:
        self.n_features_to_select = n_features_to_select

    @abstractmethod
    def _rank(self, data: TrainingSet) -> Ints:
        """All of `data`'s genes, best first. There is at least one, and none is constant."""

    def _check_parameters(self) -> None:
        """Raise a ValueError for a parameter out of its range."""

    def _own_size(self) -> int:
        """How many genes to select when `n_features_to_select` is None."""
        return self.n_features_in_

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Rank the genes. Samples that share a value of `groups` stay together in inner splits."""
        if self.n_features_to_select is not None:
            require_count(self, "n_features_to_select")
        self._check_parameters()
        values, codes = validate_training_data(self, X, y)
        group_codes = None if groups is None else np.unique(np.asarray(groups), return_inverse=True)[1]
        if group_codes is not None and len(group_codes) != len(codes):
            raise ValueError(f"groups has {len(group_codes)} values for {len(codes)} samples.")

        data = TrainingSet.of(values, codes, group_codes)
        is_constant = data.is_constant
        if is_constant.all():
            raise ValueError("Every gene is constant, so there is nothing to rank.")
        if is_constant.any():
            data = data.take(np.flatnonzero(~is_constant))

        order = np.concatenate([data.columns[self._rank(data)], np.flatnonzero(is_constant)])
        self.ranking_ = np.empty(len(order), dtype=np.int64)
        self.ranking_[order] = np.arange(1, len(order) + 1)
        return self

    def subset_sizes(self, gene_counts: Sequence[int]) -> dict[str, int]:
        """The subsets that a study evaluates, by name. Each is that many of the top-ranked genes."""
        return {str(count): min(count, self.n_features_in_) for count in gene_counts}

    def _get_support_mask(self) -> Bools:
        check_is_fitted(self)
        return self.ranking_ <= (self.n_features_to_select or self._own_size())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class ScoreSelector(GeneSelector):
    """A selector that gives each gene a score, higher for better. A subclass writes `_score`.

    After `fit`, `scores_` holds the scores. A constant gene gets zero, or the lowest score if that is less.
    """

    @abstractmethod
    def _score(self, data: TrainingSet) -> Floats: ...

    def _rank(self, data: TrainingSet) -> Ints:
        scores = self._score(data)
        self.scores_ = data.per_column(scores, fill=min(float(scores.min()), 0.0))
        return data.best_first(scores)


def keep_ties(scores: Floats) -> Floats:
    """Round scores made from counts, so that equal ones tie whatever order their terms were summed in."""
    return scores.round(10) + 0.0
