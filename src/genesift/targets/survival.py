"""An outcome that is a time to an event, which some samples were not followed to."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from genesift.arrays import Bools, Floats, Ints
from genesift.outcomes import Outcome
from genesift.targets.cox import RiskSets
from genesift.targets.ranks import n_below_and_tied
from genesift.targets.target import Target
from genesift.targets.weighting import Weighting

_ROUND = (1, 2, 3, 5)  # times a power of ten
_LEAST_LOG_HAZARD = (
    0.001  # for a deviation of the score: a useless one stays in order, and says next to nothing
)
_SPARE_VARIANCE = 0.25  # of a credit, in one more event: a faultless concordance is still not certain


@dataclass(frozen=True)
class Survival(Target):
    """Scores have one column, the log of the relative hazard. Higher is worse."""

    outcome = Outcome.SURVIVAL

    time: Floats  # NaN where the outcome is unknown
    event: Bools  # False if the sample was censored at that time
    horizon: float  # for the chance of survival that is predicted
    name: str = "time"  # of the column, which says the unit if anything does
    twins: Ints | None = None  # samples with one code would get one score from any one model, so they tie

    def __len__(self) -> int:
        return len(self.time)

    def take(self, rows: Ints) -> Self:
        return replace(
            self, time=self.time[rows], event=self.event[rows], strata=None, cohorts=None, twins=None
        )

    @property
    def labels(self) -> list[str]:
        ends = np.where(self.event, "event", "censored")
        return [
            "" if np.isnan(time) else f"{end} at {time:g}" for time, end in zip(self.time, ends, strict=True)
        ]

    def response(self) -> Floats:
        """The martingale residuals of a model without genes: a sample's event less the hazard it lived through."""
        return RiskSets.of(self.time, self.event, self.strata).at(np.zeros(len(self.time)))[1]

    def records(self) -> NDArray:
        """As scikit-survival holds them, and then any strata."""
        fields = {"event": self.event, "time": self.time} | (
            {} if self.strata is None else {"stratum": self.strata}
        )
        return np.rec.fromarrays(
            list(fields.values()), dtype=[(name, own.dtype) for name, own in fields.items()]
        )

    def bands(self) -> Ints:
        """The earlier events, the later events, and the censored."""
        middle = np.median(self.time[self.event]) if self.event.any() else 0
        return np.unique(np.where(self.event, self.time > middle, 2), return_inverse=True)[1]

    @cached_property
    def weighting(self) -> Weighting:
        """A sample counts by the pairs that it is in."""
        return Weighting.by(self._n_pairs, 0.5, self.strata, self.cohorts)

    @property
    def count(self) -> float:
        return float(self.event[self.weighting.weights > 0].sum())

    def calibrate(self, scores: Floats, weights: Floats) -> float:
        """The score's coefficient in a Cox model, in which each repeat has its own strata."""
        unit = float(scores.std()) or 1.0
        fit = self._repeated(len(scores)).fit(scores.reshape(-1, 1) / unit, ridge=len(scores))
        return max(float(fit.coefficients[0]), _LEAST_LOG_HAZARD) / unit

    def credits(self, scores: Floats) -> Floats:
        """C + 2 (cᵢ - C), where cᵢ is the share of a sample's pairs that are concordant, and C is Harrell's.

        A pair is shared between two samples, so each sways C by twice its part.
        """
        counts = self._concordant(risks := scores[..., 0], self._codes)
        if self.twins is not None:
            alike = self._codes * len(self.time) + self.twins
            counts += self._concordant(np.zeros(len(self.time)), alike) - self._concordant(risks, alike)
        shares = counts / np.maximum(self._n_pairs, 1)
        return 2 * shares - self._by_cohort(shares)

    def precision(self, credits: Floats) -> float:
        """C (1 - C) / var C, with the infinitesimal jackknife's variance."""
        weights, n_events = self.weighting.weights, max(self.count, 1)
        concordance = float(np.clip(weights @ credits, 0.5 / (n_events + 1), 1 - 0.5 / (n_events + 1)))
        variance = weights**2 @ (credits - self._by_cohort(credits)) ** 2 + _SPARE_VARIANCE / n_events**2
        return concordance * (1 - concordance) / float(variance)

    def _repeated(self, n_repeats: int) -> RiskSets:
        apart = (n_repeats * self._codes + np.arange(n_repeats)[:, None]).ravel()
        return RiskSets.of(np.tile(self.time, n_repeats), np.tile(self.event, n_repeats), apart)

    @cached_property
    def _n_pairs(self) -> Floats:
        return 2 * self._concordant(np.zeros(len(self.time)), self._codes)

    def _concordant(self, risks: Floats, strata: Ints) -> Floats:
        """An event is compared with whoever was followed longer, or was censored at that very time."""
        from genesift.kernels.concordance import concordant_pairs  # numba is slow to import

        rows, counts = (
            risks.reshape(-1, len(self.time)),
            np.zeros((risks.size // len(self.time), len(self.time))),
        )
        order = np.lexsort((~self.event, self.time, strata))
        sets = np.split(order, np.flatnonzero(np.diff(strata[order])) + 1)
        for members in (members for members in sets if len(members) > 1):
            time, event = self.time[members], self.event[members]
            starts = np.flatnonzero(np.concatenate([[True], (np.diff(time) != 0) | np.diff(event), [True]]))
            counts[:, members] = concordant_pairs(n_below_and_tied(rows[:, members])[0], starts, event)
        return counts.reshape(risks.shape)


def usual_horizon(time: Floats) -> float:
    """The longest round time that half of the samples were followed to."""
    median = float(np.nanmedian(time[time > 0]))
    power = 10.0 ** np.floor(np.log10(median))
    return float(f"{max(step * power for step in _ROUND if step * power <= median * (1 + 1e-9)):g}")


def as_survival(target: Target) -> Survival:
    if not isinstance(target, Survival):
        raise TypeError(f"This step needs survival, not {target.outcome}.")
    return target
