"""From the values of a panel's own genes to z-scores, with no other gene."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.prepare.normalisers import Normaliser

_MOST_STEPS, _CLOSE_ENOUGH = 30, 1e-7


@dataclass(frozen=True)
class Assay:
    """A sample's loading is the one factor that brings its genes closest to their usual levels.

    Steady genes count most in that, which is what reference genes are for. Multiplying a sample's values by any
    number therefore changes nothing.
    """

    normaliser: Normaliser
    mean: Floats
    sd: Floats
    finds_loading: bool = True  # if not, values are taken at their face value
    lows: Floats | None = None  # the logs that stand for a missing or lower value, where gaps are low values

    def z_scores(self, values: Floats) -> Floats:
        return self.standardised(self.logs(values))

    def standardised(self, logs: Floats) -> Floats:
        """A missing value is the gene's low if there is one, and otherwise its mean."""
        if self.lows is None:
            z_scores = (logs - self.mean) / self.sd
            return z_scores if np.isfinite(z_scores.sum()) else np.nan_to_num(z_scores)
        z_scores = (np.fmax(logs, self.lows) - self.mean) / self.sd
        # The lows moved the sum that the loading had made zero. One sample at a time, so that company changes nothing.
        direction = self.finds_loading / self.sd / np.linalg.norm(1 / self.sd)
        return z_scores - (z_scores * direction).sum(axis=1, keepdims=True) * direction

    def logs(self, values: Floats) -> Floats:
        levels = self.normaliser.levels(values)
        return self._loaded(levels)[1] if self.finds_loading else self.normaliser.lifted(levels)[0]

    def gains(self, levels: Floats) -> Floats:
        """What must be added to each sample's levels."""
        return self._loaded(levels)[0]

    def _loaded(self, levels: Floats) -> tuple[Floats, Floats]:
        """The gains, by Newton's method, and the logs that they give. No sample affects another's."""
        weights, is_finite = self.sd**-2, np.isfinite(levels)
        gains = _step(np.where(is_finite, self.mean - levels, 0), is_finite, weights)
        has_gaps, found, rows = np.isnan(levels).any(), np.empty(levels.shape), np.arange(len(levels))
        for _ in range(_MOST_STEPS):
            logs, slopes = self.normaliser.lifted(levels + gains[rows, None])
            shortfalls = self.mean - logs
            if has_gaps:
                shortfalls, slopes = np.nan_to_num(shortfalls), np.where(np.isnan(slopes), 0.0, slopes)
            steps = _step(shortfalls, slopes, weights)
            gains[rows] += steps
            found[rows] = logs + steps[:, None] * slopes  # exact to rounding once the step is small
            if not (is_far := np.abs(steps) > _CLOSE_ENOUGH).any():
                break
            rows, levels = rows[is_far], levels[is_far]
        return gains, found

    def take(self, genes: Ints | Bools) -> Self:
        lows = None if self.lows is None else self.lows[genes]
        return replace(self, mean=self.mean[genes], sd=self.sd[genes], lows=lows)


def without_loading(z_scores: Floats, sd: Floats) -> Floats:
    """What an assay makes of z-scores, where no floor is near."""
    direction = 1 / sd / np.linalg.norm(1 / sd)
    return z_scores - np.outer(z_scores @ direction, direction)


def _step(shortfalls: Floats, slopes: Floats | Bools, weights: Floats) -> Floats:
    totals = np.einsum("ij,j->i", slopes, weights)
    return np.einsum("ij,j->i", shortfalls, weights) / np.where(totals > 0, totals, np.inf)
