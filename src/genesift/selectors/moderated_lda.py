"""Moderated LDA, genesift's own selector."""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.ridge_lda import moderated_deviations, ridge_discriminants
from genesift.selectors.base import ScoreSelector
from genesift.selectors.training_set import TrainingSet
from genesift.validation import require


class ModeratedLDA(ScoreSelector):
    """Ranks by ridge-LDA weights on genes scaled by a moderated deviation. Give it logs, not z-scores."""

    wants_z_scores = False

    def __init__(self, n_features_to_select: int | None = 50, ridge: float = 3.0) -> None:
        super().__init__(n_features_to_select)
        self.ridge = ridge

    def _check_parameters(self) -> None:
        require(self.ridge > 0, self, "ridge", "positive")

    def _score(self, data: TrainingSet) -> Floats:
        scales = moderated_deviations(data.within_squares)
        return np.abs(ridge_discriminants(data.X, data.y, data.means, scales, self.ridge)).max(axis=0)
