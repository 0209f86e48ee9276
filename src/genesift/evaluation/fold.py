"""A split of a data set with its learned preparation: the one way in which later stages get values."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.splits import Split
from genesift.prepare.assay import Assay, without_loading
from genesift.prepare.batches import dealt_evenly, subtract_levels
from genesift.prepare.preparation import Preparation, cells

LARGEST_ASSAY = 200  # more genes than this are measured as a profile

_FEWEST_CANDIDATES = 100


class Platform(NamedTuple):
    samples: Dataset  # under that platform's own gene ids
    cohort: str | None


@dataclass(frozen=True)
class Fold:
    """It holds statistics and no values, so it stays small on disk."""

    split: Split
    preparation: Preparation
    factors: Floats  # for every sample; see Normaliser.sample_factors
    for_assay: bool = False  # whether a panel is normalised by its own genes

    @classmethod
    def learn(cls, dataset: Dataset, split: Split, for_assay: bool) -> Self:
        return cls(split, *Preparation.learn(dataset, split.select, for_assay), for_assay)

    def candidates(self, dataset: Dataset) -> Ints:
        """The genes that a selector may choose. An assay's must be easy to measure, if enough of them are."""
        usable, detected = self.preparation.genes, self.preparation.detected
        is_allowed = dataset.is_candidate[usable]
        if self.for_assay and is_allowed.any():
            is_allowed &= detected >= min(0.5, np.sort(detected[is_allowed])[-_FEWEST_CANDIDATES:][0])
        return usable[is_allowed]

    def positions(self, genes: Ints) -> Ints:
        return np.searchsorted(self.preparation.genes, genes)

    def values(self, dataset: Dataset, rows: Ints, genes: Ints | None = None, z_score: bool = True) -> Floats:
        """Values normalised on the whole profile, without their batch's effect; by default, of all usable genes."""
        genes = self.preparation.genes if genes is None else genes
        prepared = self._by_profile(dataset, rows, genes, z_score)
        if dataset.batches is not None:
            subtract_levels(prepared, self._batch_effects(genes, z_score), dataset.batches[rows])
        return prepared

    def standardise(self, logs: Floats, genes: Ints) -> Floats:
        """Turns, in place, what `values` gives without `z_score` into what it gives with it."""
        logs -= self._centres(positions := self.positions(genes))
        logs /= self.preparation.sd[positions]
        return logs

    def _centres(self, positions: Ints) -> Floats:
        return self.preparation.mean[positions]

    def assay(self, genes: Ints) -> Assay | None:
        """None if these genes are normalised on the whole profile."""
        is_assay = self.for_assay and len(genes) <= LARGEST_ASSAY
        return self.preparation.assay(self.positions(genes)) if is_assay else None

    def home(self, dataset: Dataset) -> Platform:
        """What the final model is written for."""
        return Platform(dataset, None)

    def assay_at_home(self, dataset: Dataset, genes: Ints) -> Assay:
        """The model's, which keeps the profile's normaliser if the genes are not normalised by themselves."""
        prepared, at = self.preparation, self.positions(genes)
        lows = None if prepared.lows is None else prepared.lows[at]
        return self.assay(genes) or Assay(
            prepared.normaliser, prepared.mean[at], prepared.sd[at], False, lows
        )

    def floors(self) -> list[float | None]:
        """The floor that was learned, for each cohort that was trained on or for the one set of samples."""
        return [self.preparation.normaliser.lift]

    def train_and_test(self, dataset: Dataset, genes: Ints) -> tuple[Floats, Floats]:
        """What a classifier sees. Test samples are treated just as the model will treat new ones.

        The final fit has no test samples. It scores zero and each unit vector, which gives its weights.
        """
        train, test = self._z_scores(dataset, genes)
        return train, np.eye(len(genes) + 1, len(genes), k=-1) if self.split.is_final else test

    def _z_scores(self, dataset: Dataset, genes: Ints) -> tuple[Floats, Floats]:
        train, rows = self.split.train, np.concatenate([self.split.train, self.split.test])
        assay = self.assay(genes)
        both = (
            assay.z_scores(cells(dataset.values, rows, genes))
            if assay
            else self._by_profile(dataset, rows, genes)
        )
        if dataset.batches is not None:
            # A new sample's batch is not known. So the batches' effects are dealt out again, evenly over the
            # classes: then they say nothing of the class, and the classifier learns to look past them.
            own, effects = dataset.batches[train], self._batch_effects(genes, z_score=True)
            effects = without_loading(effects, assay.sd) if assay else effects
            both[: len(train)] += (
                effects[dealt_evenly(own, dataset.target.take(train).bands())] - effects[own]
            )
        return both[: len(train)], both[len(train) :]

    def _by_profile(self, dataset: Dataset, rows: Ints, genes: Ints, z_score: bool = True) -> Floats:
        return self.preparation.apply(dataset.values, self.factors, rows, genes, z_score)

    def _batch_effects(self, genes: Ints, z_score: bool) -> Floats:
        effects, positions = self.preparation.batch_effects, self.positions(genes)
        assert effects is not None
        return effects[:, positions] / (self.preparation.sd[positions] if z_score else 1)
