"""Predictions from which the optimism of choosing a pipeline is gone. Every reported measure is taken on these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.evaluation.cross_validated import CrossValidated
from genesift.signature.choice import Contest
from genesift.signature.information import independent_samples
from genesift.signature.summary import Headline
from genesift.targets.compared import Compared
from genesift.targets.target import Target

_BOOTSTRAPS, _VERSIONS = 500, 120
_FEWEST_VERSIONS, _ENOUGH_PREDICTIONS = 12, 24_000
_BLOCK = 200_000  # samples' weights at a time, to bound the memory


@dataclass(frozen=True)
class HeldOut(Compared):
    """Several versions of each sample's prediction, none of which the sample had any say in."""

    scores: Floats  # (versions, samples, columns), calibrated: for classes, log odds
    target: Target
    groups: Ints
    strata: Ints | None = None
    cohorts: Ints | None = None

    @classmethod
    def corrected(cls, contest: Contest, cv: CrossValidated, seed: int) -> Self:
        """Bias-corrected cross-validation (Tsamardinos 2018): choose on a bootstrap, and predict the rest.

        A sample's v-th version is its score under the winner of the v-th bootstrap that lacks the sample's group.
        Where the headline depends on the calibration, that too is the bootstrap's.
        """
        members = np.unique(cv.groups, return_inverse=True)[1]
        n_groups, n_repeats = members.max() + 1, contest.scores.shape[1]
        draws = np.random.default_rng(seed).multinomial(
            n_groups, np.full(n_groups, 1 / n_groups), _BOOTSTRAPS
        )
        draws = draws.astype(np.int16)
        blocks = np.array_split(np.arange(_BOOTSTRAPS), 1 + _BOOTSTRAPS * len(members) // _BLOCK)
        winners = np.concatenate([contest.winners(draws[rows][:, members].astype(float)) for rows in blocks])
        n_versions = np.clip(_ENOUGH_PREDICTIONS // len(members), _FEWEST_VERSIONS, _VERSIONS)
        versions = np.arange(-(-n_versions // n_repeats) * n_repeats)[:, None]
        absences = np.argsort(draws > 0, axis=0, kind="stable")
        used = np.take_along_axis(absences, versions % np.maximum((draws == 0).sum(axis=0), 1), axis=0)[
            :, members
        ]
        factors = np.ones(_BOOTSTRAPS)
        for winner in np.unique(winners):
            own = draws[winners == winner][:, members]
            factors[winners == winner] = cv.compared.recalibrations(contest.scores[winner], own)
        scores = (
            contest.scores[winners[used], versions % n_repeats, np.arange(len(members))] * factors[used, None]
        )
        return cls(scores, cv.target, cv.groups, cv.strata, cv.cohorts)

    @cached_property
    def credits(self) -> Floats:
        """Each sample's mean over its versions: for classes, the share that are right."""
        return self.compared.credits(self.scores).mean(axis=0)

    @property
    def headline(self) -> float:
        """Σᵢ wᵢ creditᵢ: the balanced accuracy, the concordance or R²."""
        return min(float(self.weighting.weights @ self.credits), 1.0)

    @property
    def headline_here(self) -> Headline:
        """With the interval of a cross-validation, for more samples from these same cohorts."""
        return Headline(
            self.headline, *self.target.interval(self.headline, self.precision), self.weighting.chance
        )

    @cached_property
    def independence(self) -> float:
        """The share that related samples say of what independent ones would."""
        results = [self.credits, self.compared.margins(self.scores).mean(axis=0)]
        n_independent = independent_samples(self.weighting.weights, self.target.mix(), self.groups, results)
        return n_independent / self.weighting.n_effective

    @property
    def n_independent(self) -> float:
        return self.independence * self.weighting.n_effective

    @property
    def count(self) -> float:
        """The independent samples or, for survival, events."""
        return self.independence * self.compared.count

    @property
    def precision(self) -> float:
        """How many independent right or wrong calls would be as precise as the headline."""
        return self.independence * self.compared.precision(self.credits)

    @cached_property
    def measures(self) -> dict[str, float]:
        """Each is the mean over the versions."""
        return {name: float(values.mean()) for name, values in self.compared.measures(self.scores).items()}

    @property
    def has_contrast(self) -> bool:
        return self.target.has_contrast

    @cached_property
    def by_cohort(self) -> dict[int, Self]:
        """The predictions for each cohort that was left out, by its code."""
        codes = [] if self.cohorts is None else np.unique(self.cohorts).tolist()
        return {code: self.take(np.flatnonzero(self.cohorts == code)) for code in codes}

    @property
    def scored_cohorts(self) -> list[Self]:
        return [part for part in self.by_cohort.values() if not part.weighting.is_confounded]

    def take(self, rows: Ints) -> Self:
        strata = None if self.strata is None else self.strata[rows]
        return type(self)(self.scores[:, rows], self.target.take(rows), self.groups[rows], strata)
