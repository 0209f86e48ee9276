"""Scores signatures on a cohort. Nothing is fitted but the directions of a plain list, and those inside folds."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import islice
from typing import Literal, NamedTuple, Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.dealing import fold_assignments
from genesift.prepare.normalisers import Normaliser
from genesift.prepare.preparation import Preparation, centre, deviations, varies
from genesift.published.yardstick import Yardstick
from genesift.targets.class_measures import reported_classes
from genesift.targets.classes import Classes

WeightsOn = Literal["z_scores", "logs"]

N_FOLDS, N_REPEATS = 5, 10

_BLOCK = 500_000  # values at a time, so that no step holds another copy of the matrix


@dataclass(frozen=True)
class Profiles:
    """A cohort's detected genes, normalised as a study normalises whole profiles."""

    genes: Ints  # the data set's columns
    values: Floats  # (genes, samples): z-scores or logs
    by_level: Ints  # the rows of `values`, from the lowest mean log to the highest
    # `values` under the directions of one cohort at a time: with many classes, each would keep a matrix.
    directed: dict["Cohort", Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, dataset: Dataset, weights_on: WeightsOn = "z_scores") -> Self:
        """Each of several cohorts is prepared by itself. Batches stay in, since taking them out needs the outcome."""
        codes = range(len(dataset.cohort_names))
        learned = [_learned(dataset.cohort(code)) for code in codes] or [_learned(dataset)]
        genes = reduce(np.intersect1d, (own for own, *_ in learned))
        values, levels = np.empty((len(genes), len(dataset.samples))), np.zeros(len(genes))
        for code, (_, normaliser, factors) in enumerate(learned):
            rows = np.flatnonzero(dataset.cohorts == code) if codes else slice(None)
            raw = dataset.filled(rows, dataset.cohort_scales[code][0] if codes else None)
            for block in _blocks(values):
                mean = centre(logs := normaliser.to_logs(raw.take(genes[block], axis=1), factors))
                values[block, rows] = (
                    logs + mean if weights_on == "logs" else logs / deviations(logs, mean)
                ).T
                levels[block] += mean
        return cls(genes, values, np.argsort(levels, kind="stable"))


def _blocks(by_gene: Floats) -> list[slice]:
    step = 1 + _BLOCK // by_gene.shape[1]
    return [slice(start, start + step) for start in range(0, len(by_gene), step)]


def _learned(dataset: Dataset) -> tuple[Ints, Normaliser, Floats]:
    """The genes, and what turns them into logs.

    A gene that is too faint to be chosen for a panel still counts in a signature, if it was ever detected.
    """
    dataset = replace(dataset, values=dataset.filled(), gaps_are_low=False, batches=None)
    preparation, factors = Preparation.learn(dataset, np.arange(len(dataset.samples)))
    is_detected = preparation.normaliser.is_detected(dataset.values).any(axis=0) & varies(dataset.values)
    genes = np.union1d(preparation.genes, np.flatnonzero(is_detected))
    return genes, preparation.normaliser, factors


def directions(values: Floats, responses: Floats) -> Floats:
    """The sign of each gene's covariance with each centred response. Rounding errors give none."""
    return np.sign((values @ responses).round(9))


class Lessons(NamedTuple):
    """Some training sets, and which of them may give each sample its genes' directions."""

    responses: Floats  # (samples, training sets), 0 outside the set
    shares: Floats  # (training sets, samples), which sum to 1 for each sample

    def directed(self, values: Floats) -> Floats:
        """Each gene's centred values, times the mean sign of its covariance with the outcome in those sets."""
        centred = values - values.mean(axis=1, keepdims=True)
        return centred * (directions(centred, self.responses) @ self.shares)


@dataclass(frozen=True, eq=False)
class Cohort:
    profiles: Profiles
    yardstick: Yardstick
    groups: Ints
    seed: int = 0

    def values(self, is_list: bool) -> Floats:
        """What weights multiply."""
        values, directed = self.profiles.values, self.profiles.directed
        if is_list and self not in directed:
            directed.clear()
            own = np.empty_like(values)
            for block in _blocks(values):
                own[block] = self._lessons.directed(values[block])
            directed[self] = own
        return directed[self] if is_list else values

    def places(self, genes: Ints) -> Ints:
        return self.profiles.genes.searchsorted(genes)

    def deals(self, rows: Ints) -> Iterator[Ints]:
        """For each repeat, these samples' folds."""
        bands = self.yardstick.target.bands()[rows]
        rng = np.random.default_rng(self.seed)
        return islice(fold_assignments(bands, self.groups[rows], N_FOLDS, rng), N_REPEATS)

    def lessons(self, rows: Ints) -> Lessons:
        """From `rows` alone: each learns from the folds that lack its group, and any other sample from them all."""
        is_tested = np.array([folds == fold for folds in self.deals(rows) for fold in np.unique(folds)])
        shares = np.zeros((len(is_tested) + 1, len(self.groups)))
        shares[-1], shares[:-1, rows], shares[-1, rows] = 1, is_tested / N_REPEATS, 0
        trained = [*(rows[~own] for own in is_tested), rows]
        return Lessons(np.column_stack([self.yardstick.response(own) for own in trained]), shares)

    @cached_property
    def _lessons(self) -> Lessons:
        return self.lessons(np.arange(len(self.groups)))


def cohorts_of(dataset: Dataset, profiles: Profiles, seed: int) -> dict[int, Cohort]:
    """By the column of a model's scores that each tests: one, or each of several classes against the rest."""
    target, targets = dataset.target, {0: dataset.target}
    if isinstance(target, Classes):
        codes = np.intersect1d(reported_classes(len(target.names)), target.y).tolist()
        rest = target.names[0] if len(target.names) == 2 else "the rest"
        targets = {k: Classes((target.y == k).astype(int), [rest, target.names[k]]) for k in codes}
    return {
        column: Cohort(
            profiles, Yardstick.of(own.within(dataset.strata, dataset.cohorts)), dataset.held_together, seed
        )
        for column, own in targets.items()
    }
