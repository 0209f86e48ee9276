"""Finds samples that are in two cohorts, also where those were measured on different platforms."""

from collections.abc import Iterator

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.copies import copies_between
from genesift.data.audit.likeness import sums_by, unit_rows
from genesift.data.audit.partitions import renumbered
from genesift.data.dataset import Dataset
from genesift.data.names import folded

_MOST_GENES, _FEWEST_GENES, _FEWEST_SAMPLES = 2000, 100, 8
_FAR_BEYOND_OTHERS = 7  # standard deviations

Pairs = Iterator[tuple[int, int]]


def shared_samples(first: Dataset, second: Dataset) -> list[tuple[int, int]]:
    """Pairs of rows that come from one patient. Both cohorts must have the same genes in the same order."""
    pairs = set(copies_between(first.values, second.values))
    if first.values.shape[1] < _FEWEST_GENES or min(len(first.y), len(second.y)) < _FEWEST_SAMPLES:
        return sorted(pairs)
    logs = [_logs(cohort) for cohort in (first, second)]
    variability = np.minimum(*(own.std(axis=0).argsort().argsort() for own in logs))
    logs = [own[:, np.argsort(-variability, kind="stable")[:_MOST_GENES]] for own in logs]

    # A replicate is as like the twin as the sample itself is, so groups are compared too.
    units: list[list[Ints]] = [[np.arange(len(cohort.y)) for cohort in (first, second)]]
    if any(len(set(cohort.groups)) < len(cohort.y) for cohort in (first, second)):
        units.append([renumbered(cohort.groups) for cohort in (first, second)])
    for codes, other_codes in units:
        if min(codes.max(), other_codes.max()) + 1 < _FEWEST_SAMPLES:
            continue
        likeness = _quirks(_means(codes, logs[0])) @ _quirks(_means(other_codes, logs[1])).T
        matches, names, other_names = set(_twins(likeness)), _ids(first, codes), _ids(second, other_codes)
        for column in names.keys() & other_names.keys():
            matches.update(_namesakes(likeness, names[column], other_names[column]))
        for unit, twin in matches:
            pairs |= {
                (int(row), int(np.argmax(other_codes == twin))) for row in np.flatnonzero(codes == unit)
            }
    return sorted(pairs)


def _ids(cohort: Dataset, codes: Ints) -> dict[str, list[str]]:
    """The columns that could name patients, without the cohort's name that merging put in front."""
    rows = cohort.sheet.iloc[np.unique(codes, return_index=True)[1]]
    columns = {"": rows.index} | {folded(name): cells for name, cells in rows.items()}
    return {
        name: [str(cell).split(": ", 1)[-1] for cell in cells]
        for name, cells in columns.items()
        if 2 * cells.nunique() > len(rows)
    }


def _means(codes: Ints, logs: Floats) -> Floats:
    return sums_by(codes, logs) / np.bincount(codes)[:, None]


def _twins(likeness: Floats) -> Pairs:
    """Two whose own quirks agree far better than any others' do, and best with each other."""
    usual = 1.4826 * np.median(np.abs(likeness - np.median(likeness)))
    best = likeness.argmax(axis=1)
    is_mutual = likeness.argmax(axis=0)[best] == np.arange(len(best))
    runner_up, winner = np.sort(likeness, axis=1)[:, -2:].T
    is_twin = is_mutual & (winner > _FAR_BEYOND_OTHERS * usual) & (winner > 2 * runner_up)
    return ((int(row), int(best[row])) for row in np.flatnonzero(is_twin))


def _namesakes(likeness: Floats, names: list[str], other_names: list[str]) -> Pairs:
    """Two cohorts may number different patients alike. Names count if namesakes are often each other's best match."""
    places = {name: place for place, name in enumerate(other_names)}
    pairs = [(row, places[name]) for row, name in enumerate(names) if name and name in places]
    n_best = sum(other_names[likeness[row].argmax()] == names[row] for row, _ in pairs)
    return iter(pairs if n_best >= max(_FEWEST_SAMPLES, len(pairs) / 3) else ())


def _logs(cohort: Dataset) -> Floats:
    values = -cohort.values if cohort.scale == "ct" else cohort.values
    if cohort.scale in ("counts", "linear"):
        values = np.log2(np.maximum(values, 0) + np.nanmedian(values[values > 0]) / 10)
    is_known = ~np.isnan(values)
    centred = np.nan_to_num(values - np.nansum(values, axis=0) / np.maximum(is_known.sum(axis=0), 1))
    return centred - np.median(centred, axis=1, keepdims=True)


def _quirks(logs: Floats) -> Floats:
    """Profiles with the patterns that many samples share, such as their class, damped to the size of the rest."""
    z_scores = (logs - logs.mean(axis=0)) / np.maximum(logs.std(axis=0), 1e-9)
    variances, patterns = np.linalg.eigh(z_scores @ z_scores.T)
    damped = (patterns / np.sqrt(np.maximum(variances, np.median(variances) + 1e-9))) @ (
        patterns.T @ z_scores
    )
    return unit_rows(damped)
