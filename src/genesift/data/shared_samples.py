"""Finds samples that are in two cohorts, also where those were measured on different platforms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.copies import copies_within
from genesift.data.audit.likeness import SD_PER_MAD, centred_logs, sums_by, unit_rows
from genesift.data.audit.partitions import renumbered
from genesift.data.dataset import Dataset
from genesift.data.names import folded

_MOST_GENES, _FEWEST_GENES, _FEWEST_SAMPLES = 2000, 100, 8  # with fewer, strangers match by chance
_NAMESAKES_ONE_IN = 3  # must be best matches: across platforms many twins are not
_FAR_BEYOND_OTHERS = 7  # standard deviations

Pairs = Iterator[tuple[int, int]]


@dataclass(frozen=True)
class _Units:
    """A cohort's samples, or its groups."""

    codes: Ints  # by sample
    quirks: Floats
    ids: dict[str, list[str]]

    @classmethod
    def of(cls, cohort: Dataset, logs: Floats, codes: Ints) -> Self:
        return cls(codes, _quirks(_means(codes, logs)), _ids(cohort, codes))


def shared_samples(
    cohorts: Sequence[Dataset], copies: Ints | None = None
) -> dict[tuple[int, int], list[tuple[int, int]]]:
    """For two cohorts, the earlier first, their rows that come from one patient. All must have the same genes.

    `copies` are those among all their samples, if they are known already.
    """
    if copies is None:
        copies = copies_within(chain.from_iterable(cohort.values for cohort in cohorts))
    places = [(code, row) for code, cohort in enumerate(cohorts) for row in range(len(cohort.samples))]
    shared = defaultdict(set)
    for first, second in copies.tolist():
        (a, row), (b, other_row) = places[first], places[second]
        if a != b:
            shared[a, b].add((row, other_row))

    large = {code: cohort for code, cohort in enumerate(cohorts) if len(cohort.samples) >= _FEWEST_SAMPLES}
    if len(large) > 1 and cohorts[0].values.shape[1] >= _FEWEST_GENES:
        logs = {code: centred_logs(cohort.values, cohort.scale) for code, cohort in large.items()}
        variability = np.min([own.std(axis=0).argsort().argsort() for own in logs.values()], axis=0)
        genes = np.argsort(-variability, kind="stable")[:_MOST_GENES]
        levels = {code: _samples_and_groups(large[code], logs.pop(code)[:, genes]) for code in large}
        for (a, own), (b, other) in combinations(levels.items(), 2):
            shared[a, b].update(_matches(own[0], other[0]))
            # A replicate is as like the twin as the sample itself is, so groups are compared too.
            if len(own) > 1 or len(other) > 1:
                shared[a, b].update(_matches(own[-1], other[-1]))
    return {cohort_pair: sorted(rows) for cohort_pair, rows in sorted(shared.items()) if rows}


def _samples_and_groups(cohort: Dataset, logs: Floats) -> list[_Units]:
    """The samples alone, if each is a group."""
    levels: list[Ints] = [np.arange(len(cohort.samples))]
    if len(set(cohort.groups)) < len(cohort.samples):
        levels.append(renumbered(cohort.groups))
    return [_Units.of(cohort, logs, codes) for codes in levels]


def _matches(own: _Units, other: _Units) -> Pairs:
    """Each row of a unit that has a twin, with the twin's first row."""
    if min(len(own.quirks), len(other.quirks)) < _FEWEST_SAMPLES:
        return
    likeness = own.quirks @ other.quirks.T
    matches = set(_twins(likeness))
    for column in own.ids.keys() & other.ids.keys():
        matches.update(_namesakes(likeness, own.ids[column], other.ids[column]))
    for unit, twin in matches:
        for row in np.flatnonzero(own.codes == unit):
            yield int(row), int(np.argmax(other.codes == twin))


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
    best = likeness.argmax(axis=1)
    is_mutual = likeness.argmax(axis=0)[best] == np.arange(len(best))
    runner_up, winner = np.partition(likeness, -2, axis=1)[:, -2:].T
    if (is_twin := is_mutual & (winner > 2 * runner_up)).any():
        usual = SD_PER_MAD * np.median(np.abs(likeness - np.median(likeness)))
        is_twin &= winner > _FAR_BEYOND_OTHERS * usual
    return ((int(row), int(best[row])) for row in np.flatnonzero(is_twin))


def _namesakes(likeness: Floats, names: list[str], other_names: list[str]) -> Pairs:
    """Two cohorts may number different patients alike. Names count if namesakes are often each other's best match."""
    places = {name: place for place, name in enumerate(other_names)}
    pairs = [(row, places[name]) for row, name in enumerate(names) if name and name in places]
    n_best = sum(other_names[likeness[row].argmax()] == names[row] for row, _ in pairs)
    return iter(pairs if n_best >= max(_FEWEST_SAMPLES, len(pairs) / _NAMESAKES_ONE_IN) else ())


def _quirks(logs: Floats) -> Floats:
    """Profiles with the patterns that many samples share, such as their class, damped to the size of the rest."""
    z_scores = (logs - logs.mean(axis=0)) / np.maximum(logs.std(axis=0), 1e-9)
    is_wide = len(z_scores) <= z_scores.shape[1]
    rows = z_scores if is_wide else z_scores.T  # the shorter side gives the same patterns sooner
    variances, patterns = np.linalg.eigh(rows @ rows.T)
    usual = np.median(np.pad(variances, (len(z_scores) - len(variances), 0)))
    halfway = (patterns / np.maximum(variances, usual + 1e-9) ** 0.25).astype(np.float32)
    damped = halfway @ (halfway.T @ rows.astype(np.float32))
    return unit_rows(damped if is_wide else damped.T)
