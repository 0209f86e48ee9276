"""What the selectors for a number or for survival share."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from genesift.arrays import Floats, Ints
from genesift.checks import validate_response
from genesift.selectors.base import GeneSelector, ScoreSelector
from genesift.selectors.training_set import TrainingSet

WIDEST = 3.0  # deviations: a wilder value, of a gene or of the outcome, counts as this


class ResponseSelector(GeneSelector):
    """A selector for a number or for survival.

    Its `y` holds numbers or, as in scikit-survival, records of whether there was an event and of the time.
    Survival is turned into its martingale residuals, the events less those that were to be expected.
    """

    def _training_set(self, X: ArrayLike, y: ArrayLike, groups: Ints | None) -> TrainingSet:
        values, response, risk_sets = validate_response(self, X, y)
        if len(values) < 2:
            raise ValueError("1 sample is too few to rank genes on.")
        one_class = TrainingSet.of(values, np.zeros(len(values), int), groups)
        return replace(one_class, response=response - response.mean(), risk_sets=risk_sets)


class Correlation(ResponseSelector, ScoreSelector):
    """Ranks single genes by the size of their correlation with a number, or with survival's residuals.

    Attributes
    ----------
    scores_ : ndarray of shape (n_genes,)
        The size of the correlation, once values beyond three deviations have been drawn in.

    References
    ----------
    - Therneau, Grambsch and Fleming (1990). Martingale-based residuals for survival models. Biometrika 77.
    """

    def _score(self, data: TrainingSet) -> Floats:
        response = tamed(data.response)
        return np.abs(response.astype(np.float32) @ tamed_z_scores(data), dtype=float) / len(response)


def tamed(response: Floats) -> Floats:
    """As z-scores, with the wildest drawn in."""
    drawn_in = (response / (response.std() or 1)).clip(-WIDEST, WIDEST)
    return (drawn_in - drawn_in.mean()) / (drawn_in.std() or 1)


def tamed_z_scores(data: TrainingSet) -> Floats:
    """In single precision, which halves the time and the memory."""
    z_scores = np.subtract(
        data.X, data.grand_means, out=np.empty(data.X.shape, np.float32), casting="same_kind"
    )
    z_scores /= data.deviations.astype(np.float32)
    z_scores.clip(-WIDEST, WIDEST, out=z_scores)
    z_scores -= z_scores.mean(axis=0)
    return z_scores
