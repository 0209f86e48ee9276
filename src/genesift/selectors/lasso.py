"""The lasso and the elastic net for classes, as in glmnet."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.utils.validation import check_is_fitted

from genesift.arrays import Ints
from genesift.checks import require
from genesift.selectors.base import GeneSelector
from genesift.selectors.lasso_path import Solution, lasso_path, logistic
from genesift.selectors.training_set import TrainingSet


class Lasso(GeneSelector):
    """The genes that keep a weight in logistic regression under the lasso or elastic-net penalty, as in glmnet.

    The penalty falls until `n_features_to_select` genes have a weight, or to a hundredth of its first value.
    These genes rank by weight, and the others by how near they are to entering. With more than two classes
    the model is multinomial, and a gene enters for all classes at once. Give it z-scores.

    Parameters
    ----------
    n_features_to_select : int or None, default=50
        How many genes the path runs to, and `transform` keeps. None follows the whole path and keeps all.
    l1_ratio : float, default=1.0
        The lasso's share of the penalty, which glmnet calls alpha. A smaller one admits correlated genes
        together.

    Attributes
    ----------
    penalties_ : ndarray of shape (n_steps,)
        The penalties that were solved for, which glmnet calls lambda.
    path_ : list of ndarray
        For each penalty, the columns that have a weight, heaviest first. A gene can leave again.
    coef_ : ndarray of shape (1, n_genes) or (n_classes, n_genes)
        The weights at the last penalty.

    References
    ----------
    - Friedman, Hastie and Tibshirani (2010). Regularization paths for generalized linear models via
      coordinate descent. Journal of Statistical Software 33.
    """

    def __init__(self, n_features_to_select: int | None = 50, l1_ratio: float = 1.0) -> None:
        super().__init__(n_features_to_select)
        self.l1_ratio = l1_ratio

    def subsets(self, gene_counts: Sequence[int]) -> dict[str, Ints]:
        """For each count, the heaviest genes of the first solution that has so many, or else of the last."""
        check_is_fitted(self)
        last = self.path_[-1] if self.path_ else np.flatnonzero(self.ranking_ == 1)
        return {
            str(count): next((genes for genes in self.path_ if len(genes) >= count), last)[:count]
            for count in gene_counts
        }

    def _check_parameters(self) -> None:
        require(0 < self.l1_ratio <= 1, self, "l1_ratio", "above 0 and at most 1")

    def _solutions(self, data: TrainingSet, n_wanted: int) -> Iterator[Solution]:
        return lasso_path(data.X, logistic(data.y), self.l1_ratio, n_wanted)

    def _rank(self, data: TrainingSet) -> Ints:
        self.path_: list[Ints] = []
        penalties, last = [], None
        for last in self._solutions(data, self.n_features_to_select or data.n_genes):
            self.path_.append(data.columns[last.genes])
            penalties.append(last.penalty)
        self.penalties_ = np.array(penalties)
        weights = np.zeros((1 if data.n_classes == 2 else data.n_classes, data.n_genes))
        if last is None:  # no gene's class means differ
            order = data.best_first()
        else:
            weights[:, last.genes] = last.weights.T
            order = data.best_first(last.pulls)
            order = np.concatenate([last.genes, order[~weights[:, order].any(axis=0)]])
        self.coef_ = data.per_column(weights)
        return order
