"""A normaliser for each scale. It turns a sample's values into logs, from that sample alone.

`sample_factors` and `to_logs` measure a sample against a whole profile. `levels` and `lifted` are for an assay,
which has only its panel.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.prepare.floor import default_floor
from genesift.scales import LAST_CYCLE, Scale

_FEWEST_READS = 5
_PSEUDO_READS = 2
_ALL = slice(None)
_GAPPY_BLOCK = 256  # genes


@dataclass(frozen=True)
class Normaliser:
    """For values that are used as they stand. Other scales override what differs."""

    lift: float | None = None  # a floor for linear values, or a pseudo-count for counts
    reference: Floats | None = None  # the average training profile, if samples are measured against one

    @classmethod
    def for_values(cls, values: Floats, floor: float | None = None) -> Self:
        return cls()

    def is_expressed(self, values: Floats, y: Ints) -> Bools:
        """Which genes are worth keeping at all."""
        return np.ones(values.shape[1], dtype=bool)

    def is_detected(self, values: Floats) -> Bools:
        """Which values an assay could measure."""
        return ~np.isnan(values)

    def levelled(self, values: Floats) -> tuple[Self, Floats]:
        """Itself with these samples as its reference, and their factors. The `values` become their logs."""
        return self, np.zeros(len(values))

    def sample_factors(self, profiles: Floats, genes: Ints | slice = _ALL) -> Floats:
        """One number for each sample's depth or loading. `genes` are the columns that the reference has."""
        return np.zeros(len(profiles))

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        """In place, for any of the genes."""
        return values

    @property
    def usual_level(self) -> float:
        """What `to_logs` takes from an average sample."""
        return 0.0

    def levels(self, values: Floats) -> Floats:
        """Plain logs, to which loading only adds a constant. They are minus infinity where nothing was detected."""
        return values

    def lifted(self, levels: Floats) -> tuple[Floats, Floats | Bools]:
        """Levels with the lowest raised as `to_logs` raises them, and the slope of that."""
        return levels, ~np.isnan(levels)

    def plain_logs(self, values: Floats) -> Floats:
        """With the sample's loading left in."""
        return self.lifted(self.levels(values))[0]


class Logs(Normaliser):
    """Logs, less the sample's median distance from the reference."""

    def levelled(self, values: Floats) -> tuple[Self, Floats]:
        logs = self.to_logs(values, np.zeros(len(values)))
        normaliser = replace(self, reference=_known_means(logs, np.ones(len(logs))))
        factors = normaliser._factors_of(logs)
        logs -= factors[:, None]
        return normaliser, factors

    def sample_factors(self, profiles: Floats, genes: Ints | slice = _ALL) -> Floats:
        if self.reference is None:
            return np.zeros(len(profiles))
        return self._factors_of(self.plain_logs(row[genes]) for row in profiles)

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        values -= factors[:, None]
        return values

    def _factors_of(self, logs: Iterable[Floats]) -> Floats:
        assert self.reference is not None
        gaps = (row - self.reference for row in logs)
        known = (gap[~np.isnan(gap)] if np.isnan(gap.sum()) else gap for gap in gaps)
        return np.array([self._shift(gap) if len(gap) else 0.0 for gap in known]) + self.usual_level

    def _shift(self, gaps: Floats) -> float:
        gaps.partition(middle := len(gaps) // 2)
        return float(gaps[middle])


class Cycles(Logs):
    """qPCR's Ct values. One cycle more is half as much, so they are logs with their sign turned."""

    def is_detected(self, values: Floats) -> Bools:
        return values < LAST_CYCLE

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        np.negative(np.minimum(values, LAST_CYCLE, out=values), out=values)
        return super().to_logs(values, factors)

    def levels(self, values: Floats) -> Floats:
        return np.where(values >= LAST_CYCLE, -np.inf, -values)

    def lifted(self, levels: Floats) -> tuple[Floats, Floats | Bools]:
        return np.maximum(levels, -LAST_CYCLE), levels > -LAST_CYCLE


class DeltaCycles(Logs):
    """ΔCt values: logs with their sign turned, and with no limit of detection."""

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        return super().to_logs(np.negative(values, out=values), factors)

    def levels(self, values: Floats) -> Floats:
        return -values


class Linear(Logs):
    """log2 of values raised to a floor, less the sample's mean."""

    lift: float  # the floor

    @classmethod
    def for_values(cls, values: Floats, floor: float | None = None) -> Self:
        return cls(default_floor(values) if floor is None else floor)

    def is_expressed(self, values: Floats, y: Ints) -> Bools:
        return np.fmax.reduce(values, axis=0) > self.lift

    def is_detected(self, values: Floats) -> Bools:
        return values > self.lift

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        np.log2(np.maximum(values, self.lift, out=values), out=values)
        return super().to_logs(values, factors)

    @property
    def usual_level(self) -> float:
        return 0.0 if self.reference is None else float(self.reference.mean())

    def levels(self, values: Floats) -> Floats:
        return _log2(values)

    def lifted(self, levels: Floats) -> tuple[Floats, Floats | Bools]:
        return np.maximum(levels, np.log2(self.lift)), levels > np.log2(self.lift)

    def _shift(self, gaps: Floats) -> float:
        return float(gaps.sum()) / len(gaps)


class Counts(Normaliser):
    """log2 of counts per million and a pseudo-count, with library sizes by TMM.

    `lift` is the pseudo-count, in reads at the average depth. It is one per million, or more in shallow libraries:
    there, a faint gene's zeros would otherwise tell a sample's depth.
    """

    @classmethod
    def for_values(cls, values: Floats, floor: float | None = None) -> Self:
        depths = np.maximum(_depths(values), 1)
        return cls(float(depths.mean() * max(1e-6, _PSEUDO_READS / np.quantile(depths, 0.25))))

    def is_expressed(self, values: Floats, y: Ints) -> Bools:
        one_per_million = _depths(values)[:, None] / 1e6
        return (values >= one_per_million).sum(axis=0) >= np.unique(y, return_counts=True)[1].min()

    def is_detected(self, values: Floats) -> Bools:
        """At the depth of the shallower libraries, so that a deep sample does not make a gene look measurable."""
        depths = np.maximum(_depths(values), 1)
        return values >= _FEWEST_READS * depths[:, None] / np.quantile(depths, 0.25)

    def levelled(self, values: Floats) -> tuple[Self, Floats]:
        """The reference is the average sample. Unlike a chosen one, it puts no patient in a shared model."""
        depths = np.maximum(_depths(values), 1)
        normaliser = replace(self, reference=_known_means(values, 1 / depths) * depths.mean())
        normaliser.to_logs(values, factors := normaliser.sample_factors(values))
        return normaliser, factors

    def sample_factors(self, profiles: Floats, genes: Ints | slice = _ALL) -> Floats:
        from genesift.kernels.tmm import effective_library_size  # an assay is read without loading numba

        assert self.reference is not None
        columns, reference = np.arange(profiles.shape[1])[genes], np.array(self.reference, dtype=float)
        return np.array([effective_library_size(row.astype(float), columns, reference) for row in profiles])

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        values *= 1e6 / factors[:, None]
        values += 1 if self.lift is None else self.lift / 2**self.usual_level  # format 1 has no `lift`
        return np.log2(values, out=values)

    @property
    def usual_level(self) -> float:
        return 0.0 if self.reference is None else float(np.log2(self.reference.sum() / 1e6))

    def levels(self, values: Floats) -> Floats:
        return _log2(values)

    def lifted(self, levels: Floats) -> tuple[Floats, Floats | Bools]:
        amounts = np.exp2(np.minimum(levels, 100))
        raised = amounts + (self.lift or 1)
        return np.log2(raised), amounts / raised


NORMALISERS: dict[str, type[Normaliser]] = {
    Scale.COUNTS: Counts,
    Scale.LINEAR: Linear,
    Scale.LOG: Logs,
    Scale.CT: Cycles,
    Scale.DELTA_CT: DeltaCycles,
    Scale.AS_IS: Normaliser,
}


def _depths(counts: Floats) -> Floats:
    depths = counts.sum(axis=1)
    for row in np.flatnonzero(np.isnan(depths)):
        depths[row] = np.nansum(counts[row])
    return depths


def _known_means(values: Floats, scales: Floats) -> Floats:
    """Each gene's mean over the samples in which it is known, or else 0, with every sample times its scale."""
    means = scales @ values / len(values)
    for start in range(0, len(gappy := np.flatnonzero(np.isnan(means))), _GAPPY_BLOCK):
        some = values.take(genes := gappy[start : start + _GAPPY_BLOCK], axis=1)
        is_known = ~np.isnan(some)
        means[genes] = scales @ np.where(is_known, some, 0) / np.maximum(is_known.sum(axis=0), 1)
    return means


def _log2(values: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log2(np.maximum(values, 0))
