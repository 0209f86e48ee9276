"""REDISC: redundancy elimination by discriminative contribution (Zeng et al. 2008)."""

import numpy as np

from genesift.arrays import Ints
from genesift.kernels.error_sets import complementary_genes, error_sets
from genesift.selectors.redundancy import RedundancyFilter
from genesift.selectors.training_set import TrainingSet


class REDISC(RedundancyFilter):
    """Walks the genes by training accuracy, and drops one that repeats too many errors of a kept gene.

    After `fit`, `accuracies_` holds each gene's training accuracy on its own (the paper's TASF).
    """

    def _sift(self, data: TrainingSet) -> tuple[Ints, Ints]:
        n_samples = len(data.y)
        errors = error_sets(data.X, data.y, data.means, data.grand_means, data.deviations)
        n_right = n_samples - np.bitwise_count(errors).sum(axis=0, dtype=np.int64)
        self.accuracies_ = data.per_column(n_right / n_samples)
        order = data.best_first(n_right.astype(np.min_scalar_type(n_samples)))
        # If no gene beats chance, the best one stands alone: a study needs something to classify with.
        candidates = order[: max(np.count_nonzero(n_right * data.n_classes > n_samples), 1)]
        return order, candidates[complementary_genes(errors.take(candidates, axis=1), float(self.delta))]
