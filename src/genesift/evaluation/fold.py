"""A split of a data set with its learned preparation: the one way in which later stages get values."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.splits import Split, make_splits
from genesift.prepare.preparation import Preparation
from genesift.settings import Study


@dataclass(frozen=True)
class Fold:
    """It holds statistics and no values, so it stays small on disk."""

    split: Split
    preparation: Preparation
    factors: Floats  # for every sample; see Normaliser.sample_factors

    def values(self, dataset: Dataset, rows: Ints, genes: Ints | None = None, z_score: bool = True) -> Floats:
        """Prepared values of some of the data set's columns; by default, of all that are usable."""
        usable = self.preparation.genes
        genes = usable if genes is None else genes
        raw = dataset.values[np.ix_(rows, genes)]
        return self.preparation.apply(raw, self.factors[rows], np.searchsorted(usable, genes), z_score)

    def train_and_test(self, dataset: Dataset, genes: Ints) -> tuple[Floats, Floats]:
        """The final fit has no test samples. It scores zero and each unit vector, which gives its weights."""
        both = self.values(dataset, np.concatenate([self.split.train, self.split.test]), genes)
        if self.split.is_final:
            return both, np.eye(len(genes) + 1, len(genes), k=-1)
        return both[: len(self.split.train)], both[len(self.split.train) :]


def make_folds(dataset: Dataset, study: Study) -> list[Fold]:
    return prepare_folds(dataset, make_splits(dataset, study["cv"], study["seed"]))


def prepare_folds(dataset: Dataset, splits: Sequence[Split]) -> list[Fold]:
    folds: list[Fold] = []
    for split in splits:
        if folds and np.array_equal(split.select, folds[-1].split.select):
            folds.append(Fold(split, folds[-1].preparation, folds[-1].factors))
            continue
        rows = split.select
        preparation = Preparation.learn(dataset.values[rows], dataset.y[rows], dataset.scale, dataset.floor)
        factors = preparation.normaliser.sample_factors(dataset.values.take(preparation.genes, axis=1))
        folds.append(Fold(split, preparation, factors))
    return folds
