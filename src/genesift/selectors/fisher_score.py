"""The Fisher score."""

from genesift.arrays import Floats
from genesift.selectors.base import ScoreSelector
from genesift.selectors.training_set import TrainingSet


class FisherScore(ScoreSelector):
    """Ranks by the sum of squares between classes over that within them, which is the F test's order."""

    def _score(self, data: TrainingSet) -> Floats:
        return data.fisher_ratio
