"""What can be measured of a single sample that tells its scale, and what the training samples measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.data.dataset import Dataset
from genesift.model.alignment import aligned
from genesift.model.model import Expectations, Model

_N_LANDMARKS = 300
_LEAST_LANDMARK_SHARE = 0.9
_LEAST_WITHIN_SD = 0.25  # in z-scores; the samples that chose a gene make it look steadier than it is


@dataclass(frozen=True)
class Measurements:
    """An entry or row for each sample."""

    z_scores: Floats  # of the panel
    total: Floats  # of all the file's genes
    magnitude: Floats  # the largest absolute value among the needed genes
    has_fractions: Bools
    has_negatives: Bools
    level: Floats  # this and the next two are NaN for a sample that has too few of the landmarks
    spread: Floats
    negative_share: Floats

    @classmethod
    def of(cls, model: Model, values: Floats, genes: Sequence[str], landmarks: Sequence[str]) -> Self:
        needed, normaliser = aligned(values, genes, model.needed_genes), model.preparation.normaliser
        logs = normaliser.to_logs(aligned(values, genes, landmarks), normaliser.sample_factors(needed))
        known = [row[~np.isnan(row)] for row in logs]
        known = [
            row if len(row) >= _LEAST_LANDMARK_SHARE * len(landmarks) else np.array([np.nan]) for row in known
        ]
        return cls(
            z_scores=model.z_scores(needed),
            total=np.array([np.nansum(row) for row in values]),
            magnitude=np.fmax(np.fmax.reduce(needed, axis=1), -np.fmin.reduce(needed, axis=1)),
            has_fractions=np.array([(row % 1 > 0).any() for row in needed]),
            has_negatives=np.fmin.reduce(needed, axis=1) < 0,
            level=np.array([np.median(row) for row in known]),
            spread=np.array([row.std() for row in known]),
            negative_share=np.array([np.heaviside(-row, 0).mean() for row in known]),
        )

    @property
    def is_per_million(self) -> Bools:
        return np.abs(self.total / 1e6 - 1) < 1e-3

    def distances(self, class_means: Sequence[Sequence[float]], within_sd: Sequence[float]) -> Floats:
        """How far the panel's median gene lies beyond the class means. Between them is no distance."""
        lowest, highest = np.array(class_means)
        return np.median(np.abs(self.z_scores - self.z_scores.clip(lowest, highest)) / within_sd, axis=1)


def expectations_of(model: Model, dataset: Dataset, usable: Ints) -> Expectations:
    n_missing = np.isnan(dataset.values).sum(axis=0)
    steady = usable[n_missing[usable] <= np.median(n_missing[usable])]
    landmarks = [dataset.genes[gene] for gene in steady[:: -(-len(steady) // _N_LANDMARKS)]]
    measured = Measurements.of(model, dataset.values, dataset.genes, landmarks)

    means = np.array([measured.z_scores[dataset.y == k].mean(axis=0) for k in range(len(dataset.classes))])
    class_means = [means.min(axis=0).tolist(), means.max(axis=0).tolist()]
    within_sd = np.maximum((measured.z_scores - means[dataset.y]).std(axis=0), _LEAST_WITHIN_SD).tolist()
    return Expectations(
        whole_numbers=model.scale == "counts" and not measured.has_fractions.any(),
        missing_values=bool(n_missing.any()),
        per_million=bool(measured.is_per_million.all()),
        least_magnitude=float(np.nanmin(measured.magnitude)),
        landmarks=landmarks,
        level=_range(measured.level),
        spread=_range(measured.spread),
        negative_share=_range(measured.negative_share),
        class_means=class_means,
        within_sd=within_sd,
        distance=float(measured.distances(class_means, within_sd).max()),
    )


def _range(values: Floats) -> list[float]:
    """Empty if no value is known."""
    known = values[~np.isnan(values)]
    return [float(known.min()), float(known.max())] if len(known) else []
