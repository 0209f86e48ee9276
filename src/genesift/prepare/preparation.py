"""From whole profiles to z-scores. All that looks at several samples is learned from the training rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.errors import InputError
from genesift.prepare.normalisers import NORMALISERS, Normaliser

_LEAST_OBSERVED_SHARE = 0.5


@dataclass(frozen=True)
class Preparation:
    """What was learned. Arrays have one entry for each of `genes`."""

    normaliser: Normaliser
    genes: Ints  # the columns that are usable in the training rows
    mean: Floats
    sd: Floats

    @classmethod
    def learn(cls, values: Floats, y: Ints, scale: str, floor: float | None = None) -> Self:
        normaliser = NORMALISERS[scale].for_values(values, floor)
        genes = np.flatnonzero(_varies(values) & normaliser.is_expressed(values, y)).astype(np.int32)
        if len(genes) == 0:
            raise InputError("No gene is expressed and varies in a training fold. Check `scale` and `floor`.")
        values = values.take(genes, axis=1)
        normaliser = normaliser.with_reference(values)
        return cls(normaliser, genes, *moments(normaliser.to_logs(values, normaliser.sample_factors(values))))

    def apply(self, values: Floats, factors: Floats, positions: Ints, z_score: bool = True) -> Floats:
        """Prepare, in place, values whose columns are `genes[positions]`. Missing ones get the training mean."""
        logs = self.normaliser.to_logs(values, factors)
        np.copyto(logs, self.mean[positions], where=np.isnan(logs))
        if z_score:
            logs -= self.mean[positions]
            logs /= self.sd[positions]
        return logs


def moments(logs: Floats) -> tuple[Floats, Floats]:
    """Each gene's mean, and its deviation once missing values stand at the mean. It spoils `logs`."""
    is_missing = np.isnan(logs)
    logs[is_missing] = 0
    mean = logs.sum(axis=0) / (len(logs) - is_missing.sum(axis=0))
    logs -= mean
    logs[is_missing] = 0
    sd = np.sqrt(np.einsum("ij,ij->j", logs, logs) / (len(logs) - 1))
    return mean, np.where(sd > 1e-12 * np.abs(mean), sd, 1.0)


def _varies(values: Floats) -> Bools:
    lowest, highest = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    return (highest > lowest) & (np.isnan(values).mean(axis=0) <= 1 - _LEAST_OBSERVED_SHARE)
