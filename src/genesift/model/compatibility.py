"""Refuses new samples that a model cannot judge. Each sample is checked on its own."""

from collections.abc import Iterator

import numpy as np

from genesift.arrays import Bools
from genesift.data.read.profiles import Profiles
from genesift.errors import InputError
from genesift.model.alignment import aligned
from genesift.model.measurements import Measurements
from genesift.model.model import Expectations, Model
from genesift.wording import some

LEAST_PROFILE_SHARE = 0.8
_LARGEST_LOG_VALUE = 30
_SPREAD_TOLERANCE = 1.6
_FAR = 6
_ENOUGH_LANDMARKS = 50

_SCALES = {
    "counts": "raw counts",
    "linear": "linear values, not logs",
    "log": "log values",
    "as_is": "values as they stood in the training file",
}


def check_samples(model: Model, profiles: Profiles, source: str) -> None:
    expected = model.expectations
    assert expected is not None
    _check_genes(model, expected, profiles, source)
    _check_completeness(model, expected, profiles, source)
    measured = Measurements.of(model, profiles.values, profiles.genes, expected.landmarks)
    for is_wrong, evidence in _signs_of_another_scale(model, expected, measured):
        if is_wrong.any():
            raise InputError(
                f"{source}: the values of {some(np.array(profiles.samples)[is_wrong])} are on another scale: "
                f"{evidence}. The model takes {_SCALES[model.scale]}, processed as its training data were."
            )


def _check_genes(model: Model, expected: Expectations, profiles: Profiles, source: str) -> None:
    place = {gene: column for column, gene in enumerate(profiles.genes)}
    if absent := [gene for gene in model.genes if gene not in place]:
        raise InputError(
            f"{source}: {len(absent)} of the {len(model.genes)} panel genes are missing: {some(absent)}."
        )
    places = [place[gene] for gene in expected.landmarks if gene in place and gene not in profiles.repeated]
    keeps_order = len(places) > 1 and places == sorted(places)
    if (repeated := [gene for gene in model.genes if gene in profiles.repeated]) and not keeps_order:
        raise InputError(
            f"{source}: the ids of panel genes {some(repeated)} are repeated, so only their order tells them apart. "
            "Keep the training file's order of genes, or number the repeats as signature.tsv does."
        )


def _check_completeness(model: Model, expected: Expectations, profiles: Profiles, source: str) -> None:
    # The reported accuracy covers imputation only if the training data needed some.
    most_missing = len(model.genes) // 2 if expected.missing_values else 0
    needed = aligned(profiles.values, profiles.genes, model.needed_genes)
    for sample, profile, panel in zip(profiles.samples, needed, model.panel_of(needed), strict=True):
        missing = np.array(model.genes)[np.isnan(panel)]
        if len(missing) > most_missing:
            raise InputError(f"{source}: sample {sample!r} has no value for panel genes {some(missing)}.")
        share = 1 - np.isnan(profile).mean()
        if model.profile_genes and share < LEAST_PROFILE_SHARE:
            raise InputError(
                f"{source}: sample {sample!r} has {share:.0%} of the {len(profile):,} genes that normalise a "
                f"sample, and {LEAST_PROFILE_SHARE:.0%} are needed. Give the whole profile, not only the panel."
            )
    if len(profiles.genes) > len(model.genes) and profiles.is_empty.any():
        empty = some(np.array(profiles.samples)[profiles.is_empty])
        raise InputError(f"{source}: all values of {empty} are missing or 0. Leave failed samples out.")


def _signs_of_another_scale(
    model: Model, expected: Expectations, measured: Measurements
) -> Iterator[tuple[Bools, str]]:
    if expected.least_magnitude > 5 * _LARGEST_LOG_VALUE:
        yield (
            measured.magnitude < _LARGEST_LOG_VALUE,
            f"they look like logs, as none reaches {_LARGEST_LOG_VALUE}",
        )
    if model.scale == "counts":
        yield measured.has_negatives, "some are negative"
        yield measured.has_fractions & expected.whole_numbers, "they are not whole numbers"
        yield (
            measured.has_fractions & measured.is_per_million & (not expected.per_million),
            "they sum to a million",
        )
    if expected.per_million:
        yield measured.total > 1.05e6, "they sum to over a million"

    if len(expected.landmarks) >= _ENOUGH_LANDMARKS and expected.spread:
        (lowest, highest), (narrowest, widest) = expected.level, expected.spread
        yield measured.spread < narrowest / _SPREAD_TOLERANCE, "they vary far less from gene to gene"
        yield measured.spread > widest * _SPREAD_TOLERANCE, "they vary far more from gene to gene"
        if not model.profile_genes:  # otherwise normalising sets the level
            margin = max(highest - lowest, narrowest / 2)
            yield measured.level < lowest - margin, "they are far lower throughout"
            yield measured.level > highest + margin, "they are far higher throughout"
            yield (measured.negative_share == 0) & (expected.negative_share[0] > 0.1), "none is negative"

    limit = max(_FAR, 3 * expected.distance)
    distances = measured.distances(expected.class_means, expected.within_sd)
    yield (
        distances > limit,
        f"the panel's genes lie over {limit:.0f} deviations beyond every class's mean",
    )
