"""From whole profiles to z-scores. All that looks at several samples is learned from the training rows."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.data.dataset import Dataset
from genesift.errors import InputError
from genesift.prepare.assay import Assay
from genesift.prepare.batches import batch_levels, subtract_levels
from genesift.prepare.gaps import common_lows, is_seen
from genesift.prepare.normalisers import NORMALISERS, Normaliser
from genesift.scales import Scale

_LEAST_OBSERVED_SHARE = 0.5
_VALUES_PER_BLOCK = 30_000  # few enough to stay in the processor's cache


@dataclass(frozen=True)
class Preparation:
    """What was learned. Arrays have an entry or a column for each of `genes`."""

    normaliser: Normaliser
    genes: Ints  # the columns that are usable in the training rows
    mean: Floats
    sd: Floats
    detected: Floats  # the share of samples in which an assay could measure the gene, in its best class
    batch_effects: Floats | None = None  # a row for each batch
    lows: Floats | None = None  # see `Assay`

    @classmethod
    def learn(cls, dataset: Dataset, rows: Ints, for_assay: bool = False) -> tuple[Self, Floats]:
        """What `rows` teach, and by it the factor of every sample in the data set.

        Logs are levelled sample by sample only `for_assay`, which does the same with its own genes.
        """
        values, target = dataset.values[rows], dataset.target.take(rows)
        y = target.bands()
        batches = None if dataset.batches is None else dataset.batches[rows]
        normaliser = NORMALISERS[dataset.scale].for_values(values, dataset.floor)
        is_varied = is_seen(values, y, batches) if dataset.gaps_are_low else varies(values)
        genes = np.flatnonzero(is_varied & normaliser.is_expressed(values, y)).astype(np.int32)
        if len(genes) == 0:
            raise InputError("No gene is expressed and varies in a training fold. Check `scale` and `floor`.")
        if len(genes) < values.shape[1]:
            values = values.take(genes, axis=1)
        is_detected = normaliser.is_detected(values)
        detected = np.max(
            [
                is_detected[y == code].sum(axis=0, dtype=np.int32) / np.count_nonzero(y == code)
                for code in np.unique(y)
            ],
            axis=0,
        )
        logs, factors = values, np.zeros(len(dataset.values))
        if for_assay or dataset.scale not in (Scale.LOG, Scale.DELTA_CT):
            normaliser, factors[rows] = normaliser.levelled(logs)
            for row in np.flatnonzero(np.bincount(rows, minlength=len(factors)) == 0):
                factors[row] = normaliser.sample_factors(dataset.values[row, None].take(genes, axis=1))[0]
        else:
            normaliser.to_logs(logs, factors[rows])
        lows = effects = None
        if dataset.gaps_are_low:
            lows = common_lows(logs, y, batches)
            np.fmax(logs, lows, out=logs)
        mean = centre(logs)
        if batches is not None and dataset.batches is not None:
            levels = batch_levels(logs, target.mix(), batches, dataset.batches.max() + 1)
            effects = np.nan_to_num(
                levels - np.bincount(batches, minlength=len(levels)) @ np.nan_to_num(levels) / len(y)
            )
            subtract_levels(logs, effects, batches)
        sd = deviations(logs, mean)
        return cls(normaliser, genes, mean, sd, detected.astype(np.float32), effects, lows), factors

    def apply(self, values: Floats, factors: Floats, rows: Ints, genes: Ints, z_score: bool = True) -> Floats:
        """Some rows and genes of a data set's `values`, prepared. Missing ones get the training mean."""
        positions, prepared = np.searchsorted(self.genes, genes), np.empty((len(rows), len(genes)))
        mean, sd, genes = self.mean[positions], self.sd[positions], genes.astype(np.intp)
        n_rows = _VALUES_PER_BLOCK // max(len(genes), 1) + 1
        for start in range(0, len(rows), n_rows):
            block = rows[start : start + n_rows]
            logs = self.normaliser.to_logs(cells(values, block, genes), factors[block])
            if self.lows is not None:
                np.fmax(logs, self.lows[positions], out=logs)
            np.copyto(logs, mean, where=np.isnan(logs))
            if z_score:
                logs -= mean
                logs /= sd
            prepared[start : start + n_rows] = logs
        return prepared

    def assay(self, positions: Ints) -> Assay:
        mean = self.mean[positions] + self.normaliser.usual_level
        lows = None if self.lows is None else self.lows[positions] + self.normaliser.usual_level
        return Assay(replace(self.normaliser, reference=None), mean, self.sd[positions], lows=lows)


def cells(values: Floats, rows: Ints, genes: Ints) -> Floats:
    """`values[np.ix_(rows, genes)]`, two or three times as quickly."""
    if 8 * len(genes) < values.shape[1] and values.flags.c_contiguous:
        return values.take(rows.astype(np.intp)[:, None] * values.shape[1] + genes)
    return values[rows].take(genes, axis=1)


def centre(logs: Floats) -> Floats:
    """Takes each gene's mean from it in place, leaves zero where a value is missing, and returns the means."""
    if not np.isnan(mean := logs.mean(axis=0)).any():
        logs -= mean
        return mean
    is_missing = np.isnan(logs)
    logs[is_missing] = 0
    mean = logs.sum(axis=0) / np.maximum(len(logs) - is_missing.sum(axis=0), 1)
    logs -= mean
    logs[is_missing] = 0
    return mean


def deviations(centred: Floats, mean: Floats) -> Floats:
    sd = np.sqrt(np.einsum("ij,ij->j", centred, centred) / max(len(centred) - 1, 1))
    return np.where(sd > 1e-12 * np.abs(mean), sd, 1.0)


def unlabelled_z_scores(values: Floats, scale: Scale, floor: float | None, genes: Ints) -> Floats:
    """Some genes of a cohort, standardised on its own samples."""
    NORMALISERS[scale].for_values(values, floor).levelled(logs := values.copy())
    mean = centre(logs := logs.take(genes, axis=1))
    return logs / deviations(logs, mean)


def varies(values: Floats) -> Bools:
    lowest, highest = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    return (highest > lowest) & (
        np.isnan(values).sum(axis=0, dtype=np.int32) / len(values) <= 1 - _LEAST_OBSERVED_SHARE
    )
