"""How well one score orders samples by their outcome. No cut-off is chosen, and batches are never compared."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.outcomes import Outcome
from genesift.targets.class_measures import auc_shares
from genesift.targets.continuous import as_continuous
from genesift.targets.interval import samples_behind_auc
from genesift.targets.ranks import n_below_and_tied
from genesift.targets.target import Target

_TINY = 1e-300
_SUREST = 0.999  # a faultless correlation is still not certain


@dataclass(frozen=True)
class Yardstick(ABC):
    """Scores are shaped (signatures, samples). Higher means the positive class, an earlier event or a larger number."""

    name: ClassVar[str]  # in tables
    words: ClassVar[str]
    lowest: ClassVar[float] = 0.0  # the highest is 1, and chance is midway

    target: Target  # within its strata; of classes, it has two

    @staticmethod
    def of(target: Target) -> "Yardstick":
        kinds: dict[Outcome, type[Yardstick]] = {
            Outcome.CLASSES: Auc,
            Outcome.SURVIVAL: Concordance,
            Outcome.CONTINUOUS: Correlation,
        }
        return kinds[target.outcome](target)

    @property
    def chance(self) -> float:
        return (self.lowest + 1) / 2

    @abstractmethod
    def parts(self, scores: Floats) -> Floats:
        """Each sample's part. The measure is their sum, and varies as a sum of independent parts does."""

    def measures(self, scores: Floats) -> Floats:
        return self.parts(scores).sum(axis=-1)

    def precision(self, score: Floats, independence: float) -> float:
        """How many right or wrong calls would be as precise as the measure, taken as a share of its range."""
        return independence * self.target.precision(self.target.credits(score[:, None]))

    def for_target(self, score: Floats) -> Floats:
        """In the columns that the target takes."""
        return score[:, None]

    def response(self, rows: Ints) -> Floats:
        """What these samples alone teach: their outcome less the usual one of their stratum. It is 0 for the others."""
        response, strata = np.zeros(len(self.strata)), self.strata[rows]
        if len(rows) == 0:
            return response
        own = self.target.take(rows).within(strata).response()
        response[rows] = own - np.bincount(strata, own)[strata] / np.bincount(strata)[strata]
        return response

    @cached_property
    def strata(self) -> Ints:
        strata = self.target.weighting.strata
        return np.zeros_like(self.target.bands()) if strata is None else strata

    def ranks(self, scores: Floats) -> Floats:
        """Within each stratum, from -1/2 to 1/2."""
        ranks = np.empty(scores.shape)
        for members in (np.flatnonzero(self.strata == code) for code in np.unique(self.strata)):
            n_below, n_tied = n_below_and_tied(scores[..., members])
            ranks[..., members] = (n_below + n_tied / 2) / len(members) - 0.5
        return ranks


class Auc(Yardstick):
    name, words = "auc", "AUC"

    def parts(self, scores: Floats) -> Floats:
        """A pair is shared between two samples, so each sways the AUC by twice its share."""
        weighting = self.target.weighting
        shares = auc_shares(self.target.response(), _odds(scores), *weighting.within_strata)
        return 2 * shares - weighting.weights * shares.sum(axis=-1, keepdims=True)

    def measures(self, scores: Floats) -> Floats:
        """In a stratum, 1/2 plus the cases' mean rank less the controls'. It is far quicker than the parts."""
        return 0.5 + 2 * self.ranks(scores) @ (
            self.target.weighting.weights * (2 * self.target.response() - 1)
        )

    def precision(self, score: Floats, independence: float) -> float:
        return samples_behind_auc(
            float(self.measures(score)), independence * self.target.weighting.n_effective
        )

    def for_target(self, score: Floats) -> Floats:
        return _odds(score - np.median(score))


class Concordance(Yardstick):
    name = words = "concordance"

    def parts(self, scores: Floats) -> Floats:
        return self.target.weighting.weights * self.target.credits(scores[..., None])


class Correlation(Yardstick):
    """Spearman's, so that neither a skewed outcome nor one outlier decides it."""

    name = words = "correlation"
    lowest = -1.0

    def parts(self, scores: Floats) -> Floats:
        """w (r + u v - r (u² + v²) / 2), for the standardised ranks u and v, whose mean product is r."""
        weights = self.target.weighting.weights
        u, v = (
            ranks / np.sqrt(np.maximum(ranks**2 @ weights, _TINY))[..., None]
            for ranks in (self.ranks(scores), self.ranks(as_continuous(self.target).values))
        )
        r = ((u * v) @ weights)[..., None]
        return weights * (r + u * v - r * (u**2 + v**2) / 2)

    def precision(self, score: Floats, independence: float) -> float:
        """From the variance of r, (1 - r²)² (1 + r² / 2) / (n - 3), with a sample less for each further stratum."""
        square = min(float(self.measures(score)) ** 2, _SUREST)
        n_free = independence * (self.target.weighting.n_effective - len(np.unique(self.strata)) + 1) - 3
        return max(n_free, 1) / (1 - square) / (1 + square / 2)

    def for_target(self, score: Floats) -> Floats:
        centred = score - score.mean()
        return centred[:, None] * (centred @ self.target.response()) / max(centred @ centred, _TINY)


def _odds(scores: Floats) -> Floats:
    return np.stack([np.zeros_like(scores), scores], axis=-1)
