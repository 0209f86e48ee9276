"""From a file's values to z-scores. All that looks at several samples is learned from the training rows."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.errors import InputError
from genesift.prepare.tmm import effective_library_size, reference_profile

_LEAST_OBSERVED_SHARE = 0.5


@dataclass(frozen=True)
class Preparation:
    """What was learned. Arrays have one entry for each of `genes`."""

    scale: str
    floor: float | None
    genes: Ints  # the columns that are usable in the training rows
    reference: Floats | None  # the average training profile, if samples are normalised against one
    mean: Floats
    sd: Floats

    @classmethod
    def learn(cls, values: Floats, y: Ints, scale: str, floor: float | None = None) -> Self:
        if scale == "linear" and floor is None:
            floor = default_floor(values)
        genes = np.flatnonzero(_is_usable(values, y, scale, floor)).astype(np.int32)
        if len(genes) == 0:
            raise InputError("No gene is expressed and varies in a training fold. Check `scale` and `floor`.")
        values = values.take(genes, axis=1)
        unfinished = cls(scale, floor, genes, _reference(values, scale, floor), np.empty(0), np.empty(0))
        logs = unfinished.to_logs(values, unfinished.sample_factors(values))

        is_missing = np.isnan(logs)
        logs[is_missing] = 0
        mean = logs.sum(axis=0) / (len(logs) - is_missing.sum(axis=0))
        logs -= mean
        logs[is_missing] = 0
        sd = np.sqrt(np.einsum("ij,ij->j", logs, logs) / (len(logs) - 1))
        return replace(unfinished, mean=mean, sd=np.where(sd > 1e-12 * np.abs(mean), sd, 1.0))

    def sample_factors(self, profiles: Floats) -> Floats:
        """Each sample's library size (counts) or log offset (linear), from that sample alone.

        `profiles` has a column for each of `genes`, with NaN where a value is missing.
        """
        if self.reference is None:
            return np.zeros(len(profiles))
        if self.scale == "counts":
            return np.array([effective_library_size(profile, self.reference) for profile in profiles])
        assert self.floor is not None
        # Going through the reference centres a sample just as well when some of its genes are missing.
        shifts = [np.nanmean(np.log2(np.maximum(row, self.floor)) - self.reference) for row in profiles]
        return np.nan_to_num(shifts) + self.reference.mean()

    def apply(self, values: Floats, factors: Floats, positions: Ints, z_score: bool = True) -> Floats:
        """Prepare, in place, values whose columns are `genes[positions]`. Missing ones get the training mean."""
        logs = self.to_logs(values, factors)
        np.copyto(logs, self.mean[positions], where=np.isnan(logs))
        if z_score:
            logs -= self.mean[positions]
            logs /= self.sd[positions]
        return logs

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        """Normalised log values, in place."""
        if self.scale == "counts":
            values *= 1e6 / factors[:, None]
            values += 1
            np.log2(values, out=values)
        elif self.floor is not None and self.scale == "linear":
            np.log2(np.maximum(values, self.floor, out=values), out=values)
            values -= factors[:, None]
        return values


def default_floor(values: Floats) -> float:
    """20 with negative values (old Affymetrix data), 1 with zeros, else the least value: that raises none."""
    least = float(np.nanmin(values))
    return 20.0 if least < 0 else least or 1.0


def _is_usable(values: Floats, y: Ints, scale: str, floor: float | None) -> Bools:
    lowest, highest = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    is_usable = (highest > lowest) & (np.isnan(values).mean(axis=0) <= 1 - _LEAST_OBSERVED_SHARE)
    if scale == "linear" and floor is not None:
        is_usable &= highest > floor
    if scale == "counts":
        one_per_million = np.array([np.nansum(row) for row in values])[:, None] / 1e6
        is_usable &= (values >= one_per_million).sum(axis=0) >= np.bincount(y).min()
    return is_usable


def _reference(values: Floats, scale: str, floor: float | None) -> Floats | None:
    if scale == "counts":
        return reference_profile(values)
    if scale == "linear" and floor is not None:
        total = sum(np.nan_to_num(np.log2(np.maximum(row, floor))) for row in values)
        return total / (~np.isnan(values)).sum(axis=0)
    return None
