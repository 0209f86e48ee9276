"""The lasso for a number, and Cox's model under the lasso for survival."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.weighted_lasso import newton_step
from genesift.selectors.lasso import Lasso
from genesift.selectors.lasso_path import Likelihood, Solution, lasso_path
from genesift.selectors.response import ResponseSelector
from genesift.selectors.training_set import TrainingSet

_PENALTY_SHARES = np.geomspace(1, 0.01, 60)[1:]
_MOST_STEPS = 30
_SATURATED = 0.5  # genes for each event, beyond which Cox's likelihood has no peak to speak of


class RegressionLasso(ResponseSelector, Lasso):
    """The genes that keep a weight under the lasso or the elastic net: in least squares, or in Cox's model.

    It ranks as `Lasso` does. Give it z-scores.

    References
    ----------
    - Simon, Friedman, Hastie and Tibshirani (2011). Regularization paths for Cox's proportional hazards model via
      coordinate descent. Journal of Statistical Software 39.
    """

    wants_survival: ClassVar[bool] = True

    def _solutions(self, data: TrainingSet, n_wanted: int) -> Iterator[Solution]:
        """Each maximises log likelihood / n - penalty (l1_ratio |w|₁ + (1 - l1_ratio) |w|² / 2)."""
        if data.risk_sets is not None:
            n_wanted = min(n_wanted, max(int(_SATURATED * len(data.risk_sets.events)), 1))
        residuals = _slopes(data, np.zeros(len(data.X)))[0][None] / len(data.X)
        likelihood = Likelihood(residuals, np.zeros(1), partial(_descend, data), _PENALTY_SHARES)
        return lasso_path(data.X, likelihood, self.l1_ratio, n_wanted)


def _descend(data: TrainingSet, genes: Floats, penalty: float, l1_ratio: float, weights: Floats) -> Floats:
    """Neither likelihood has a use for the intercept, which is the first of the genes."""
    genes, weights, n_samples = genes[1:], weights[1:, 0], genes.shape[1]
    for _ in range(_MOST_STEPS):
        slopes, curvatures = (part / n_samples for part in _slopes(data, weights @ genes))
        if not newton_step(genes, slopes, curvatures, penalty * l1_ratio, penalty * (1 - l1_ratio), weights):
            break
    return slopes[None]


def _slopes(data: TrainingSet, scores: Floats) -> tuple[Floats, Floats]:
    """The log likelihood's slope in each sample's score, and a bound on its curvature there."""
    if data.risk_sets is None:
        return data.response - (scores - scores.mean()), np.ones(len(scores))
    return data.risk_sets.at(scores)[1:]
