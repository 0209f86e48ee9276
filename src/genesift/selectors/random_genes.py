"""The baseline that every selector should beat."""

import numpy as np

from genesift.arrays import Ints
from genesift.selectors.base import GeneSelector
from genesift.selectors.training_set import TrainingSet


class RandomGenes(GeneSelector):
    """Ranks the genes in a random order."""

    def __init__(self, n_features_to_select: int | None = 50, random_state: int | None = None) -> None:
        super().__init__(n_features_to_select)
        self.random_state = random_state

    def _rank(self, data: TrainingSet) -> Ints:
        return np.random.default_rng(self.random_state).permutation(data.n_genes)
