"""A split of a data set with its learned preparation: the one way in which later stages get values."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.splits import Split
from genesift.prepare.preparation import Preparation
from genesift.settings import block_range

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Fold:
    """It holds statistics and no values, so it stays small on disk."""

    split: Split
    preparation: Preparation
    factors: Floats  # for every sample; see Preparation.sample_factors

    def values(self, dataset: Dataset, rows: Ints, genes: Ints | None = None, z_score: bool = True) -> Floats:
        """Prepared values of some of the data set's columns; by default, of all that are usable."""
        usable = self.preparation.genes
        genes = usable if genes is None else genes
        raw = dataset.values[np.ix_(rows, genes)]
        return self.preparation.apply(raw, self.factors[rows], np.searchsorted(usable, genes), z_score)

    def train_and_test(self, dataset: Dataset, genes: Ints) -> tuple[Floats, Floats]:
        both = self.values(dataset, np.concatenate([self.split.train, self.split.test]), genes)
        return both[: len(self.split.train)], both[len(self.split.train) :]


def prepare_folds(dataset: Dataset, splits: Sequence[Split]) -> list[Fold]:
    folds: list[Fold] = []
    for split in splits:
        if folds and np.array_equal(split.select, folds[-1].split.select):
            folds.append(Fold(split, folds[-1].preparation, folds[-1].factors))
            continue
        rows = split.select
        preparation = Preparation.learn(dataset.values[rows], dataset.y[rows], dataset.scale, dataset.floor)
        factors = preparation.sample_factors(dataset.values.take(preparation.genes, axis=1))
        folds.append(Fold(split, preparation, factors))
        logger.info("prepared split %d of %d", len(folds), len(splits))
    return folds


def folds_in(block: str, folds: Sequence[Fold]) -> Iterator[tuple[int, Fold]]:
    """A job's folds, with their numbers. Few groups can leave fewer folds than jobs were planned for."""
    for index in block_range(block):
        if index < len(folds):
            logger.info("split %d of %d", index + 1, len(folds))
            yield index, folds[index]
