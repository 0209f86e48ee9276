"""Predictions from which the optimism of choosing a pipeline is gone. Every reported measure is taken on these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.evaluation.metrics import all_metrics, auc_shares
from genesift.evaluation.outcome import Outcome
from genesift.evaluation.weighting import Weighting
from genesift.signature.choice import Contest
from genesift.signature.information import independent_samples

_BOOTSTRAPS, _VERSIONS = 500, 120
_FEWEST_VERSIONS, _ENOUGH_PREDICTIONS = 12, 24_000


@dataclass(frozen=True)
class HeldOut:
    """Several versions of each sample's prediction, none of which the sample had any say in."""

    log_odds: Floats  # (versions, samples, classes)
    y: Ints
    groups: Ints
    strata: Ints | None = None
    cohorts: Ints | None = None

    @classmethod
    def corrected(cls, contest: Contest, outcome: Outcome, seed: int) -> Self:
        """Bias-corrected cross-validation (Tsamardinos 2018): choose on a bootstrap, and predict the rest."""
        members = np.unique(outcome.groups, return_inverse=True)[1]
        n_groups, n_repeats = members.max() + 1, contest.log_odds.shape[1]
        draws = np.random.default_rng(seed).multinomial(
            n_groups, np.full(n_groups, 1 / n_groups), _BOOTSTRAPS
        )
        winners = contest.winners(draws[:, members].astype(float))
        n_versions = np.clip(_ENOUGH_PREDICTIONS // len(members), _FEWEST_VERSIONS, _VERSIONS)
        versions = np.arange(-(-n_versions // n_repeats) * n_repeats)[:, None]
        absences = np.argsort(draws > 0, axis=0, kind="stable")
        chosen = winners[
            np.take_along_axis(absences, versions % np.maximum((draws == 0).sum(axis=0), 1), axis=0)
        ]
        log_odds = contest.log_odds[chosen[:, members], versions % n_repeats, np.arange(len(members))]
        return cls(log_odds, outcome.y, outcome.groups, outcome.strata, outcome.cohorts)

    @cached_property
    def weighting(self) -> Weighting:
        return Weighting.of(self.y, self.strata, self.cohorts)

    @cached_property
    def correct(self) -> Floats:
        """For each sample, the share of its versions that are right."""
        return (self.log_odds.argmax(axis=-1) == self.y).mean(axis=0)

    @cached_property
    def margins(self) -> Floats:
        """Each sample's mean log odds of its own class against the likeliest other."""
        is_own = np.eye(self.log_odds.shape[-1], dtype=bool)[self.y]
        return (self.log_odds[:, is_own] - np.where(is_own, -np.inf, self.log_odds).max(axis=-1)).mean(axis=0)

    @property
    def balanced_accuracy(self) -> float:
        return min(float(self.weighting.weights @ self.correct), 1.0)

    @cached_property
    def n_independent(self) -> float:
        return independent_samples(self.weighting.weights, self.y, self.groups, [self.correct, self.margins])

    @cached_property
    def metrics(self) -> dict[str, float]:
        measures = all_metrics(self.y, self.log_odds, *self._stratified)
        return {name: float(values.mean()) for name, values in measures.items()}

    @cached_property
    def auc_shares(self) -> Floats:
        return auc_shares(self.y, self.log_odds, *self._stratified).mean(axis=0)

    def recall(self, code: int) -> float:
        weights = self.weighting.weights * (self.y == code)
        return float(weights @ self.correct / weights.sum()) if weights.any() else np.nan

    def take(self, rows: Ints) -> Self:
        strata = None if self.strata is None else self.strata[rows]
        return type(self)(self.log_odds[:, rows], self.y[rows], self.groups[rows], strata)

    @property
    def _stratified(self) -> tuple[Floats | None, Ints | None]:
        is_plain = self.strata is None or self.weighting.is_confounded
        return (None, None) if is_plain else (self.weighting.weights, self.strata)
