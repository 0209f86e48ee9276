"""A fold of several cohorts, each on its own scale. One that the fold does not train on is adapted to, unlabelled."""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.cohorts import with_own_ids
from genesift.data.dataset import Dataset
from genesift.data.gaps import with_gaps_filled
from genesift.errors import InputError
from genesift.evaluation.fold import LARGEST_ASSAY, Fold, Platform
from genesift.evaluation.splits import Split
from genesift.prepare.adaptation import adapted, is_measured, steadied
from genesift.prepare.assay import Assay
from genesift.prepare.batches import batch_levels, subtract_levels
from genesift.prepare.clouds import Clouds
from genesift.prepare.failures import has_failed, is_stray
from genesift.prepare.normalisers import NORMALISERS, Normaliser
from genesift.prepare.preparation import Preparation, unlabelled_z_scores


@dataclass(frozen=True)
class _Cohort:
    """A training cohort's statistics, for the fold's genes."""

    preparation: Preparation  # its `sd` is that of an even mix of the classes
    unit: float  # its median gene's deviation within classes


@dataclass(frozen=True)
class CohortFold(Fold):
    """`preparation` describes the pooled cohorts, each centred and divided by its unit."""

    cohorts: dict[int, _Cohort] = field(default_factory=dict)
    levels: Floats = field(
        default_factory=lambda: np.empty(0)
    )  # of each stratum, in units, above its cohort's mean

    @classmethod
    def learn(cls, dataset: Dataset, split: Split, for_assay: bool) -> Self:
        assert dataset.cohorts is not None and dataset.strata is not None
        rows, y, strata = split.select, dataset.target.mix()[split.select], dataset.strata[split.select]
        own, factors = {}, np.zeros(len(dataset.values))
        for code in np.unique(dataset.cohorts[rows]).tolist():
            members, cohort = np.flatnonzero(dataset.cohorts == code), dataset.cohort(code)
            own[code], factors[members] = Preparation.learn(
                replace(cohort, batches=None), np.flatnonzero(np.isin(members, rows)), True
            )
        genes = reduce(np.intersect1d, (preparation.genes for preparation in own.values()))
        if len(genes) < 2:
            raise InputError(
                f"{dataset.name}: fewer than two genes are expressed in all cohorts. Check their scales."
            )

        pooled, cohorts = np.empty((len(rows), len(genes))), {}
        for code, preparation in own.items():
            inside, kept = dataset.cohorts[rows] == code, _for_genes(preparation, genes)
            logs = kept.apply(dataset.values, factors, rows[inside], genes, z_score=False) - kept.mean
            cohorts[code] = _Cohort(kept, float(np.median(_spread_within(logs, y[inside]))) or 1.0)
            pooled[inside] = logs / cohorts[code].unit
        levels = np.nan_to_num(batch_levels(pooled, y, strata, dataset.strata.max() + 1))
        subtract_levels(pooled, levels, strata)

        sd = _even_spread(pooled, y)
        for code, cohort_statistics in cohorts.items():
            inside, own_sd = dataset.cohorts[rows] == code, sd
            if len(np.unique(y[inside])) == dataset.target.mix().max() + 1:
                own_sd = sd * steadied(_even_spread(pooled[inside], y[inside]) / sd, int(inside.sum()))
            kept = replace(cohort_statistics.preparation, sd=cohort_statistics.unit * own_sd)
            cohorts[code] = replace(cohort_statistics, preparation=kept)
        # Platforms share no unit, but they share the order of genes from faint to abundant.
        abundance = np.mean(
            [cohort.preparation.mean.argsort().argsort() for cohort in cohorts.values()], axis=0
        )
        detected = np.min([cohort.preparation.detected for cohort in cohorts.values()], axis=0)
        pooled_preparation = Preparation(Normaliser(), genes, abundance / len(genes), sd, detected)
        return cls(split, pooled_preparation, factors, for_assay, cohorts, levels)

    def values(self, dataset: Dataset, rows: Ints, genes: Ints | None = None, z_score: bool = True) -> Floats:
        """Platforms share no scale. So without `z_score`, a gene has the spread that it has in the pooled cohorts."""
        assert dataset.cohorts is not None and dataset.strata is not None
        genes = self.preparation.genes if genes is None else genes
        positions, z_scores = self.positions(genes), np.empty((len(rows), len(genes)))
        for code in np.unique(dataset.cohorts[rows]).tolist():
            inside = dataset.cohorts[rows] == code
            if cohort := self.cohorts.get(code):
                own, strata = cohort.preparation, dataset.strata[rows[inside]]
                prepared = own.apply(dataset.values, self.factors, rows[inside], genes)
                subtract_levels(prepared, cohort.unit * self.levels[:, positions] / own.sd[positions], strata)
                z_scores[inside] = prepared
            else:
                scale, floor = dataset.cohort_scales[code]
                values = dataset.filled(rows[inside], scale)
                z_scores[inside] = unlabelled_z_scores(values, scale, floor, genes)
        return z_scores if z_score else np.multiply(z_scores, self.preparation.sd[positions], out=z_scores)

    def _centres(self, positions: Ints) -> Floats:
        return np.zeros(len(positions))

    def assay_in(self, dataset: Dataset, code: int, genes: Ints) -> Assay:
        """The assay of a training cohort."""
        assert dataset.cohorts is not None and dataset.strata is not None
        cohort, positions = self.cohorts[code], self.positions(genes)
        strata = dataset.strata[self.split.select[dataset.cohorts[self.split.select] == code]]
        assay = cohort.preparation.assay(positions)
        level = cohort.unit * self.levels[np.ix_(strata, positions)].mean(axis=0)
        return replace(assay, mean=assay.mean + level, finds_loading=self.for_assay)

    def _z_scores(self, dataset: Dataset, genes: Ints) -> tuple[Floats, Floats]:
        assert dataset.cohorts is not None and dataset.strata is not None
        train, test = self.split.train, self.split.test
        if len(genes) > LARGEST_ASSAY:
            return self.values(dataset, train, genes), self.values(dataset, test, genes)
        z_scores, raw = np.zeros((len(dataset.values), len(genes))), dataset.values.take(genes, axis=1)
        for code in self.cohorts:
            members = dataset.cohorts == code
            z_scores[members] = self.assay_in(dataset, code, genes).z_scores(raw[members])
        training, strata, y = z_scores[train], dataset.strata[train], dataset.target.mix()[train]
        if dataset.batches is not None:
            levels = batch_levels(training, y, strata, strata.max() + 1)
            subtract_levels(training, levels, strata)
        clouds = Clouds.of(training, y)
        for code in np.setdiff1d(dataset.cohorts[test], list(self.cohorts)).tolist():
            members = test[dataset.cohorts[test] == code]
            if dataset.gaps_are_low:
                raw[members] = with_gaps_filled(raw[members], dataset.cohort_scales[code][0])
            is_known = is_measured(raw[members])
            if is_known.any():
                scale, floor = dataset.cohort_scales[code]
                normaliser = NORMALISERS[scale].for_values(dataset.values[members], floor)
                values = raw[np.ix_(members, is_known)]
                known_clouds = clouds.through(np.eye(len(genes))[:, is_known])
                trained = self.assay_at_home(dataset, genes).take(is_known)
                sound = values[~has_failed(trained, normaliser, values)]
                sound = sound[~is_stray(trained, known_clouds, normaliser, sound)]
                assay = adapted(trained, known_clouds, normaliser, sound)
                z_scores[np.ix_(members, is_known)] = assay.z_scores(values)
        return training, z_scores[test]

    def home(self, dataset: Dataset) -> Platform:
        code = self._home_code(dataset)
        return Platform(with_own_ids(dataset, code), dataset.cohort_names[code])

    def assay_at_home(self, dataset: Dataset, genes: Ints) -> Assay:
        return self.assay_in(dataset, self._home_code(dataset), genes)

    def floors(self) -> list[float | None]:
        return [cohort.preparation.normaliser.lift for cohort in self.cohorts.values()]

    def _home_code(self, dataset: Dataset) -> int:
        """The cohort whose platform the model is written for: the largest of those with the most classes."""
        assert dataset.cohorts is not None
        codes, y = dataset.cohorts[self.split.select], dataset.target.mix()[self.split.select]
        return max(
            self.cohorts, key=lambda code: (len(set(y[codes == code])), np.count_nonzero(codes == code))
        )


def _for_genes(preparation: Preparation, genes: Ints) -> Preparation:
    at = np.searchsorted(preparation.genes, genes)
    kept = {name: getattr(preparation, name)[at] for name in ("genes", "mean", "sd", "detected")}
    return replace(preparation, **kept, lows=None if preparation.lows is None else preparation.lows[at])


def _spread_within(logs: Floats, y: Ints) -> Floats:
    squares = sum(logs[y == code].var(axis=0) * np.count_nonzero(y == code) for code in np.unique(y))
    return np.sqrt(squares / len(y))


def _even_spread(centred: Floats, y: Ints) -> Floats:
    weights = 1 / np.bincount(y)[y]
    return np.maximum(np.sqrt(np.einsum("i,ij,ij->j", weights / weights.sum(), centred, centred)), 1e-9)
