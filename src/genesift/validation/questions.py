"""Does a signature beat chance, does it beat random ones, and does it add to the covariates?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr
from scipy.stats import false_discovery_control

from genesift.arrays import Floats
from genesift.published.matching import LEAST_SHARE, TOO_FEW_GENES
from genesift.published.random_signatures import N_DRAWS, n_as_good, p_value
from genesift.published.yardstick import Yardstick
from genesift.signature.difference import Difference
from genesift.signature.held_out import HeldOut
from genesift.signature.information import FEWEST_SAMPLES
from genesift.targets.interval import Z_95, cross_validated_interval, cross_validated_z, independent_interval
from genesift.validation.candidates import Candidate
from genesift.validation.gain import gain_parts

LEVEL = 0.05  # the share of false discoveries that is allowed, for each question

_TYPICAL_DRAWS = 30  # enough to show what a sample earns under any signature
_NEAR_THE_FLOOR = 5  # with fewer draws as good as the signature, its p-value is mostly luck
_SHARED_DRAWS, _DRAWS_FOR_EACH_TEST = 10_000, 200  # the second puts the floor at a tenth of the threshold


class Verdict(StrEnum):
    HOLDS = "holds"
    BEATS_CHANCE = "beats chance"  # and there are too few other genes for random signatures
    LIKE_RANDOM = "no better than random"
    LIKE_CHANCE = "no better than chance"
    BACKWARDS = "backwards"
    TOO_FEW_GENES = TOO_FEW_GENES
    TOO_FEW_SAMPLES = "too few samples"
    CONFOUNDED = "confounded"


class Answer(NamedTuple):
    """An estimate with its 95% interval. All is NaN if the question could not be asked."""

    value: float = np.nan
    low: float = np.nan
    high: float = np.nan
    p: float = np.nan
    p_bh: float = np.nan

    @property
    def is_clear(self) -> bool:
        return self.p_bh <= LEVEL


@dataclass
class Judged:
    candidate: Candidate
    held_out: HeldOut
    chance: Answer  # the measure itself
    random: Answer  # its lead over the mean of the random signatures
    gain: Answer
    draws: Floats  # the random signatures' measures
    covariates_alone: float = np.nan

    @property
    def yardstick(self) -> Yardstick:
        return self.candidate.lottery.cohort.yardstick

    @property
    def obstacle(self) -> Verdict | None:
        if self.candidate.matched.share < LEAST_SHARE:
            return Verdict.TOO_FEW_GENES
        if self.yardstick.target.weighting.is_confounded:
            return Verdict.CONFOUNDED
        return Verdict.TOO_FEW_SAMPLES if round(self.held_out.count, 6) < FEWEST_SAMPLES else None

    @property
    def verdict(self) -> Verdict:
        if self.obstacle or not self.chance.is_clear:
            return self.obstacle or Verdict.LIKE_CHANCE
        if self.chance.value < self.yardstick.chance:
            return Verdict.BACKWARDS
        if not len(self.draws):
            return Verdict.BEATS_CHANCE
        return Verdict.HOLDS if self.random.is_clear else Verdict.LIKE_RANDOM

    @property
    def n_as_good(self) -> int:
        return n_as_good(self.candidate.lottery.own_measure, self.draws)

    @property
    def adds(self) -> bool:
        return self.gain.is_clear and self.gain.value > 0

    def against_chance(self, n_contenders: int = 1) -> Answer:
        """The interval holds even for the best of `n_contenders`, by Bonferroni's bound.

        Directions that were learned in folds get a cross-validation's interval, and cannot be backwards.
        """
        yardstick, score = self.yardstick, self.candidate.score
        value, span = float(yardstick.measures(score)), 1 - yardstick.lowest
        share, n = (value - yardstick.lowest) / span, yardstick.precision(score, self.held_out.independence)
        widened = n * (Z_95 / NormalDist().inv_cdf(LEVEL / 2 / n_contenders)) ** 2
        if self.candidate.lottery.is_list:
            ends, z = cross_validated_interval(share, widened), max(cross_validated_z(share, 0.5, n), 0)
        else:
            ends, z = independent_interval(share, widened), (2 * share - 1) * np.sqrt(n)
        low, high = (yardstick.lowest + span * end for end in ends)
        return Answer(value, low, high, _two_sided(z))


def judge(by_cohort: Sequence[Sequence[Candidate]], covariates: np.ndarray | None) -> list[Judged]:
    """Those with a verdict come first, the highest measure at the top. Only they count in the corrections."""
    everyone: list[Judged] = []
    for candidates in by_cohort:
        everyone += (judged := [_measured(candidate) for candidate in candidates])
        if covariates is not None and (asked := [own for own in judged if not own.obstacle]):
            alone, parts = gain_parts(
                candidates[0].lottery.cohort, [own.candidate for own in asked], covariates
            )
            for own, part in zip(asked, parts, strict=True):
                gain = Difference.of(part, own.held_out, Z_95)
                own.gain = Answer(*gain.with_interval, _two_sided(max(gain.value, 0) * Z_95 / gain.margin))
                own.covariates_alone = alone
    _draw([own for own in everyone if not own.obstacle and own.candidate.lottery.is_possible])
    for question in ("chance", "random", "gain"):
        asked = [own for own in everyone if not np.isnan(getattr(own, question).p)]
        corrected = false_discovery_control([getattr(own, question).p for own in asked]) if asked else []
        for own, p_bh in zip(asked, corrected, strict=True):
            setattr(own, question, getattr(own, question)._replace(p_bh=float(p_bh)))
    return sorted(everyone, key=lambda own: (bool(own.obstacle), -np.nan_to_num(own.chance.value, nan=-2)))


def _measured(candidate: Candidate) -> Judged:
    cohort = candidate.lottery.cohort
    target, scores = cohort.yardstick.target, cohort.yardstick.for_target(candidate.score)
    held_out = HeldOut(scores[None], target, cohort.groups, target.strata, target.cohorts)
    judged = Judged(candidate, held_out, Answer(), Answer(), Answer(), np.empty(0))
    if len(candidate.matched.genes):
        answer = judged.against_chance()
        judged.chance = answer._replace(p=np.nan) if judged.obstacle else answer
    return judged


def _draw(judged: Sequence[Judged]) -> None:
    """The k p-values near their floor share more draws: the more there are, the higher the threshold that they face."""
    for own in judged:
        lottery, yardstick = own.candidate.lottery, own.yardstick
        own.draws = lottery.measures()
        parts, typical = (
            yardstick.parts(lottery.own_score),
            yardstick.parts(lottery.first_scores(_TYPICAL_DRAWS)).mean(axis=0),
        )
        lead = replace(
            Difference.of(parts - typical, own.held_out, Z_95), value=float(parts.sum() - own.draws.mean())
        )
        own.random = Answer(*lead.with_interval)
    lowest = [own for own in judged if own.n_as_good < _NEAR_THE_FLOOR]
    for own in lowest:
        most = max(_SHARED_DRAWS, _DRAWS_FOR_EACH_TEST * len(judged)) / len(lowest)
        while len(own.draws) < max(most, 2 * N_DRAWS) and own.n_as_good < _NEAR_THE_FLOOR:
            own.draws = np.append(own.draws, own.candidate.lottery.measures(len(own.draws) // N_DRAWS))
    for own in judged:
        own.random = own.random._replace(p=p_value(own.candidate.lottery.own_measure, own.draws))


def _two_sided(z: float) -> float:
    return float(2 * ndtr(-abs(z)))
