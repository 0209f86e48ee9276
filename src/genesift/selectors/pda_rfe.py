"""Recursive elimination by penalised discriminant analysis, a comparison in Yousef et al. 2007."""

from math import inf

from genesift.arrays import Ints
from genesift.checks import require
from genesift.selectors.base import GeneSelector
from genesift.selectors.elimination import rank_by_elimination
from genesift.selectors.schedule import require_step
from genesift.selectors.training_set import TrainingSet


class PDARFE(GeneSelector):
    """`SVMRFE`'s loop on the discriminant `(within-class scatter + ridge * I)^-1 (difference of means)`.

    That is the direction of ridge regression on labels of -1 and 1, which is how it is computed.
    With more than two classes, the squared weights of the one-vs-rest regressions are summed.
    """

    def __init__(self, n_features_to_select: int | None = 50, step: float = 0.1, ridge: float = 1.0) -> None:
        super().__init__(n_features_to_select)
        self.step = step
        self.ridge = ridge

    def _check_parameters(self) -> None:
        require_step(self, "step")
        require(0 < self.ridge < inf, self, "ridge", "positive")

    def _rank(self, data: TrainingSet) -> Ints:
        return rank_by_elimination(data, self.step, 1 / self.ridge, has_margin=False)
