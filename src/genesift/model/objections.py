"""The reasons for which a model gives a sample no class."""

from collections.abc import Iterator

import numpy as np

from genesift.arrays import Bools, Floats
from genesift.model.expectations import FEWEST_LANDMARKS, negative_share
from genesift.model.geometry import by_chance, mean_distance, sample_distances
from genesift.model.model import Expectations, Model
from genesift.model.readings import Readings
from genesift.prepare.clouds import Clouds

LEAST_PROFILE_SHARE = 0.8
ADAPT = "If the samples are sound, `genesift adapt` makes a model for their laboratory and platform."

_LARGEST_LOG_VALUE = 30
_SPREAD_TOLERANCE = 1.3
_FEWEST_FOR_A_PATTERN = 4
_MOST_STRAYS = 0.25
_HARMLESS_SHIFT = 0.55
_POOR_SAMPLE = 1.25

_SCALES = {
    "counts": "raw counts",
    "linear": "linear values, not logs",
    "log": "log values",
    "ct": "Ct values",
    "as_is": "values as they stood in its training file",
}

Objections = Iterator[tuple[Bools, str]]


def objections(model: Model, readings: Readings) -> list[str]:
    """Each sample's first objection, or an empty text.

    A class never depends on a sample's company. But a shift too small to show in one sample can show in many, and
    then none of them gets a class.
    """
    expected = model.expectations
    assert expected is not None
    reasons = gaps(model, readings)
    is_whole = reasons == ""
    for is_wrong, reason in _strangeness(model, expected, readings):
        reasons[is_wrong & (reasons == "")] = f"{reason} {ADAPT}"
    if _is_shifted(model, expected, readings, is_whole, is_stray=is_whole & (reasons != "")):
        reasons[reasons == ""] = (
            "As a group, these samples lie away from every class, as those of another laboratory, platform or "
            f"tissue do. {ADAPT}"
        )
    return reasons.tolist()


def gaps(model: Model, readings: Readings) -> np.ndarray:
    """Why each sample lacks what is needed for a score, or an empty text."""
    assert model.expectations is not None
    reasons = np.full(len(readings.panel), "", dtype=object)
    # The reported accuracy covers imputation only if the training data needed some.
    most_missing = len(model.genes) // 2 if model.expectations.missing_values else 0
    for row in np.flatnonzero(np.isnan(readings.panel).sum(axis=1) > most_missing):
        missing = np.array(model.genes)[np.isnan(readings.panel[row])]
        reasons[row] = (
            f"There is no value for the panel's {', '.join(missing[:5])}{' and more' * (len(missing) > 5)}."
        )
    if model.profile_genes:
        reasons[readings.profile_share < LEAST_PROFILE_SHARE] = (
            f"This model needs {LEAST_PROFILE_SHARE:.0%} of the {len(model.profile_genes):,} genes that normalise a "
            "sample. Give the whole profile, not only the panel."
        )
    reasons[readings.is_empty] = "Nothing was measured: the values are all missing, zero or undetected."
    return reasons


def _strangeness(model: Model, expected: Expectations, readings: Readings) -> Objections:
    takes = f"The model takes {_SCALES[model.scale]}."
    for is_wrong, evidence in _signs_of_another_scale(model, expected, readings):
        yield is_wrong, f"The values are on another scale: {evidence}. {takes}"
    if len(expected.landmark_means) >= FEWEST_LANDMARKS:
        yield (
            _is_unlike(readings.correlations(expected.landmark_means), expected.least_correlation),
            "The profile is unlike the training samples', as that of another tissue, platform or measure is.",
        )
    yield (
        sample_distances(_clouds(model, expected), readings.z_scores) > expected.distance,
        "The panel's genes lie far from every class, as they do on another scale, platform or tissue.",
    )


def _is_unlike(correlations: Floats, least: float) -> Bools:
    """Among samples that are nearly all sound, one that is just below the limit is a poor one of the same kind."""
    is_in_sound_company = np.mean(correlations >= least) >= 1 - _MOST_STRAYS
    return 1 - correlations > (1 - least) * (_POOR_SAMPLE if is_in_sound_company else 1)


def _signs_of_another_scale(model: Model, expected: Expectations, readings: Readings) -> Objections:
    is_by_panel = model.normalise == "panel"
    if expected.least_magnitude > 5 * _LARGEST_LOG_VALUE:
        # A panel that finds its own loading accepts small amounts. Unlike logs, they keep their ratios.
        yield (
            (readings.magnitude < _LARGEST_LOG_VALUE) & (_is_flat(model, readings) | (not is_by_panel)),
            f"they look like logs, as none reaches {_LARGEST_LOG_VALUE}",
        )
    if model.scale == "counts":
        yield readings.has_negatives, "some are negative"
        yield (
            readings.has_fractions & readings.is_per_million & (not expected.per_million),
            "they sum to a million",
        )
        yield (
            readings.has_fractions & (expected.whole_numbers and not is_by_panel),
            "they are not whole numbers",
        )
    if expected.per_million and not is_by_panel:
        yield readings.total > 1.05e6, "they sum to over a million"
    if len(expected.landmarks) < FEWEST_LANDMARKS or not expected.spread:
        return

    (lowest, highest), (narrowest, widest) = expected.level, expected.spread
    spread = readings.of_landmarks(np.std)
    example = (
        ", as natural logs or logs to base 10 do beside log2" if model.scale == "log" else ", as logs do"
    )
    yield spread < narrowest / _SPREAD_TOLERANCE, f"they vary less from gene to gene{example}"
    yield spread > widest * _SPREAD_TOLERANCE, "they vary more from gene to gene"
    if model.normalise == "none":  # otherwise normalising sets the level
        level, harmless = readings.of_landmarks(np.median), narrowest / 10
        margin, known = max(highest - lowest, harmless), level[~np.isnan(level)]
        # One sample may lie outside the training samples' range by chance, but not the middle one of many.
        middle = np.median(known) if len(known) >= _FEWEST_FOR_A_PATTERN else np.nan
        yield (level < lowest - margin) | (middle < lowest - harmless), "they are lower throughout"
        yield (level > highest + margin) | (middle > highest + harmless), "they are higher throughout"
    if model.scale in ("log", "as_is") and not is_by_panel:
        yield (
            (readings.of_landmarks(negative_share) == 0) & (expected.negative_share[0] > 0.1),
            "none is negative",
        )


def _is_flat(model: Model, readings: Readings) -> Bools:
    """Whether the panel's genes differ from each other less than half as much as they usually do."""
    logs = np.ma.log2(np.ma.masked_invalid(readings.panel))
    return logs.var(axis=1).filled(np.inf) < (np.var(model.mean) + np.mean(np.square(model.sd))) / 4


def _is_shifted(
    model: Model, expected: Expectations, readings: Readings, is_whole: Bools, is_stray: Bools
) -> bool:
    """A few stray samples are no evidence against the others."""
    members = is_whole if is_stray.sum() > _MOST_STRAYS * is_whole.sum() else is_whole & ~is_stray
    if (n_members := int(members.sum())) < _FEWEST_FOR_A_PATTERN:
        return False
    if is_stray.sum() > (1 - _MOST_STRAYS) * is_whole.sum():
        return True
    distance = mean_distance(_clouds(model, expected), readings.z_scores[members])
    by_luck = by_chance(len(model.genes)) * np.sqrt(1 / n_members + 2 / (expected.n_samples or np.inf))
    # One broad cloud has all its classes a deviation from its centre.
    return distance > max(by_luck, _HARMLESS_SHIFT) + (0 if expected.knows_classes else 0.5)


def _clouds(model: Model, expected: Expectations) -> Clouds:
    clouds = model.clouds
    if expected.knows_classes:
        return clouds
    lowest, highest = clouds.means.min(axis=0), clouds.means.max(axis=0)
    return Clouds((lowest + highest)[None] / 2, clouds.covariance + np.diag((highest - lowest) ** 2 / 4))
