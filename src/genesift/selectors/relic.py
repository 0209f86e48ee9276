"""RELIC: redundancy elimination by linear correlation (Zeng et al. 2008)."""

from genesift.arrays import Ints
from genesift.kernels.uncorrelated import uncorrelated_genes
from genesift.selectors.redundancy import RedundancyFilter
from genesift.selectors.training_set import TrainingSet


class RELIC(RedundancyFilter):
    """Walks the genes in column order, and drops one whose |r| with a kept gene exceeds `delta`.

    The labels only rank the survivors, by F statistic.
    """

    def _sift(self, data: TrainingSet) -> tuple[Ints, Ints]:
        return data.best_first(), uncorrelated_genes(
            data.X, data.grand_means, data.deviations, float(self.delta)
        )
