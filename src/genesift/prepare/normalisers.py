"""A normaliser for each scale. It turns a sample's values into logs, from that sample alone."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.prepare.tmm import effective_library_size, reference_profile


@dataclass(frozen=True)
class Normaliser:
    """For values that are used as they stand. Other scales override what differs."""

    floor: float | None = None
    reference: Floats | None = None  # the average training profile, if samples are measured against one

    @classmethod
    def for_values(cls, values: Floats, floor: float | None = None) -> Self:
        return cls()

    def is_expressed(self, values: Floats, y: Ints) -> Bools:
        return np.ones(values.shape[1], dtype=bool)

    def with_reference(self, values: Floats) -> Self:
        return self

    def sample_factors(self, profiles: Floats) -> Floats:
        """One number for each sample's depth or loading. `profiles` has the reference's genes."""
        return np.zeros(len(profiles))

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        """In place, for any of the genes."""
        return values


class Counts(Normaliser):
    """log2(CPM + 1), with library sizes by TMM."""

    def is_expressed(self, values: Floats, y: Ints) -> Bools:
        one_per_million = np.array([np.nansum(row) for row in values])[:, None] / 1e6
        return (values >= one_per_million).sum(axis=0) >= np.unique(y, return_counts=True)[1].min()

    def with_reference(self, values: Floats) -> Self:
        return type(self)(reference=reference_profile(values))

    def sample_factors(self, profiles: Floats) -> Floats:
        assert self.reference is not None
        return np.array([effective_library_size(profile, self.reference) for profile in profiles])

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        values *= 1e6 / factors[:, None]
        values += 1
        return np.log2(values, out=values)


@dataclass(frozen=True)
class Linear(Normaliser):
    """log2 of values raised to a floor, less the sample's mean."""

    floor: float = 1.0

    @classmethod
    def for_values(cls, values: Floats, floor: float | None = None) -> Self:
        return cls(default_floor(values) if floor is None else floor)

    def is_expressed(self, values: Floats, y: Ints) -> Bools:
        return np.fmax.reduce(values, axis=0) > self.floor

    def with_reference(self, values: Floats) -> Self:
        total = sum(np.nan_to_num(np.log2(np.maximum(row, self.floor))) for row in values)
        return type(self)(self.floor, total / (~np.isnan(values)).sum(axis=0))

    def sample_factors(self, profiles: Floats) -> Floats:
        assert self.reference is not None
        # Going through the reference centres a sample just as well when some of its genes are missing.
        shifts = [np.nanmean(np.log2(np.maximum(row, self.floor)) - self.reference) for row in profiles]
        return np.nan_to_num(shifts) + self.reference.mean()

    def to_logs(self, values: Floats, factors: Floats) -> Floats:
        np.log2(np.maximum(values, self.floor, out=values), out=values)
        values -= factors[:, None]
        return values


NORMALISERS = {"counts": Counts, "linear": Linear, "log": Normaliser, "as_is": Normaliser}


def default_floor(values: Floats) -> float:
    """20 with negative values (old Affymetrix data), 1 with zeros, else the least value: that raises none."""
    least = float(np.nanmin(values))
    return 20.0 if least < 0 else least or 1.0
