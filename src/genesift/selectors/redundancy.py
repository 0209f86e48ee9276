"""What REDISC and RELIC share: they decide for themselves how many genes to keep."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from genesift.arrays import Ints
from genesift.checks import require
from genesift.selectors.base import GeneSelector
from genesift.selectors.training_set import TrainingSet


class RedundancyFilter(GeneSelector):
    """Drops genes that are more than `delta` redundant with a kept one. A subclass writes `_sift`.

    The `n_survivors_` kept genes lead `ranking_`, and are selected when `n_features_to_select` is None.
    """

    def __init__(self, n_features_to_select: int | None = None, delta: float = 0.7) -> None:
        super().__init__(n_features_to_select)
        self.delta = delta

    @abstractmethod
    def _sift(self, data: TrainingSet) -> tuple[Ints, Ints]:
        """All genes, best first, and those that survive, of which there is at least one."""

    def _check_parameters(self) -> None:
        require(0 <= self.delta <= 1, self, "delta", "between 0 and 1")

    def _rank(self, data: TrainingSet) -> Ints:
        order, survivors = self._sift(data)
        self.n_survivors_ = len(survivors)
        survives = np.zeros(data.n_genes, dtype=bool)
        survives[survivors] = True
        survives = survives[order]
        return np.concatenate([order[survives], order[~survives]])

    def _own_size(self) -> int:
        return self.n_survivors_

    def subset_sizes(self, gene_counts: Sequence[int]) -> dict[str, int]:
        capped = {str(count): min(count, self.n_survivors_) for count in gene_counts}
        return capped | {"own": self.n_survivors_}
