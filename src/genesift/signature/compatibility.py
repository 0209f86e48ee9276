"""Refuses new samples that a model cannot judge. Each sample is checked on its own."""

from collections.abc import Sequence

import numpy as np

from genesift.arrays import Bools, Floats
from genesift.data.wording import some
from genesift.errors import InputError
from genesift.signature.model import Expectations, Model

LEAST_PROFILE_SHARE = 0.8
_LARGEST_LOG_VALUE = 30
_SPREAD_TOLERANCE = 1.6
_FAR_IN_Z_SCORES = 5

_SCALES = {
    "counts": "raw counts",
    "linear": "linear values, not logs",
    "log": "log values",
    "as_is": "values as they stood in the training file",
}


def expectations_of(model: Model, values: Floats, had_missing_values: bool) -> Expectations:
    """From the training samples' values of `model.needed_genes`."""
    spreads, distances = _spreads_and_distances(model, values)
    return Expectations(
        whole_numbers=model.scale == "counts" and not _has_fractions(values).any(),
        missing_values=had_missing_values,
        least_magnitude=float(np.nanmin(_magnitudes(values))),
        spread=[float(np.nanmin(spreads)), float(np.nanmax(spreads))],
        distance=float(distances.max()),
    )


def check_samples(model: Model, values: Floats, samples: Sequence[str], source: str) -> None:
    """`values` has a column for each of `model.needed_genes`, with NaN for what the file lacks."""
    _check_completeness(model, values, samples, source)
    expected = model.expectations

    def refuse(is_wrong: Bools | np.bool_, evidence: str) -> None:
        if is_wrong.any():
            raise InputError(
                f"{source}: the values of {some(np.array(samples)[is_wrong])} are on another scale: {evidence}. "
                f"The model takes {_SCALES[model.scale]}, processed as its training data were."
            )

    magnitudes = _magnitudes(values)
    looks_logged = (magnitudes < _LARGEST_LOG_VALUE) & (expected.least_magnitude > 5 * _LARGEST_LOG_VALUE)
    refuse(looks_logged, f"they look like logs, as none reaches {_LARGEST_LOG_VALUE}")
    if model.scale == "counts":
        refuse((values < 0).any(axis=1), "some are negative")
        refuse(_has_fractions(values) & expected.whole_numbers, "they are not whole numbers")

    spreads, distances = _spreads_and_distances(model, values)
    if model.profile_genes:
        refuse(spreads < expected.spread[0] / _SPREAD_TOLERANCE, "they vary far less from gene to gene")
        refuse(spreads > expected.spread[1] * _SPREAD_TOLERANCE, "they vary far more from gene to gene")
    limit = max(_FAR_IN_Z_SCORES, 2 * expected.distance)
    refuse(
        distances > limit,
        f"the panel's genes lie over {limit:.0f} standard deviations from their training means",
    )


def _check_completeness(model: Model, values: Floats, samples: Sequence[str], source: str) -> None:
    # The reported accuracy covers imputation only if the training data needed some.
    most_missing = len(model.genes) // 2 if model.expectations.missing_values else 0
    for sample, profile, panel in zip(samples, values, model.panel_of(values), strict=True):
        missing = np.array(model.genes)[np.isnan(panel)]
        if len(missing) > most_missing:
            raise InputError(f"{source}: sample {sample!r} has no value for panel genes {some(missing)}.")
        share = 1 - np.isnan(profile).mean()
        if model.profile_genes and share < LEAST_PROFILE_SHARE:
            raise InputError(
                f"{source}: sample {sample!r} has {share:.0%} of the {len(profile):,} genes that normalise a sample, "
                f"and {LEAST_PROFILE_SHARE:.0%} are needed. Give the whole profile, not only the panel."
            )


def _spreads_and_distances(model: Model, values: Floats) -> tuple[Floats, Floats]:
    logs, z_scores = model.prepare(values)
    return np.array([np.nanstd(row) for row in logs]), np.median(np.abs(z_scores), axis=1)


def _magnitudes(values: Floats) -> Floats:
    return np.fmax(np.fmax.reduce(values, axis=1), -np.fmin.reduce(values, axis=1))


def _has_fractions(values: Floats) -> Bools:
    return np.array([(row % 1 > 0).any() for row in values])
