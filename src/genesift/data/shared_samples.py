"""Finds samples that are in two cohorts, also where those were measured on different platforms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations
from typing import NamedTuple, Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.data.audit.copies import copies_within
from genesift.data.audit.likeness import SD_PER_MAD, centred_logs, sums_by, unit_rows
from genesift.data.audit.partitions import renumbered
from genesift.data.dataset import Dataset
from genesift.data.names import folded

_MOST_GENES, _FEWEST_GENES, _FEWEST_SAMPLES = 2000, 100, 8  # with fewer, strangers match by chance
_NAMESAKES_ONE_IN = 3  # must be best matches: across platforms many twins are not
_FAR_BEYOND_OTHERS = 7  # standard deviations
_BLOCK = 4_000_000  # pairs at a time, to bound the memory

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


class _Best(NamedTuple):
    """For each unit of one cohort, its best match in another."""

    matches: Ints
    is_mutual: Bools
    winner: Floats  # its likeness to that one
    runner_up: Floats
    some: Floats  # the likenesses of evenly spaced units to all

    @classmethod
    def of(cls, own: Floats, other: Floats) -> Self:
        n_blocks, matches, top_two = (
            -(-len(own) * len(other) // _BLOCK),
            np.empty(len(own), int),
            np.empty((2, len(own))),
        )
        suitors, closest = np.zeros(len(other), int), np.full(len(other), -np.inf)
        for first in range(n_blocks):
            rows = slice(first, None, n_blocks)
            likeness = own[rows] @ other.T
            matches[rows], top_two[:, rows] = likeness.argmax(axis=1), np.partition(likeness, -2)[:, -2:].T
            is_closer = (highest := likeness.max(axis=0)) > closest
            suitors[is_closer] = first + n_blocks * likeness[:, is_closer].argmax(axis=0)
            closest[is_closer] = highest[is_closer]
        return cls(matches, suitors[matches] == np.arange(len(own)), top_two[1], top_two[0], likeness)


def shared_samples(
    cohorts: Iterable[Dataset], copies: Ints | None = None
) -> dict[tuple[int, int], list[tuple[int, int]]]:
    """For two cohorts, the earlier first, their rows that come from one patient. All must have the same genes.

    `copies` are those among all their samples, if they are known already.
    """
    if copies is None:
        cohorts = list(cohorts)
        copies = copies_within(chain.from_iterable(cohort.values for cohort in cohorts))
    logs, described = {}, []
    for code, cohort in enumerate(cohorts):  # only the logs are kept, which take half the memory
        if len(cohort.samples) >= _FEWEST_SAMPLES and cohort.values.shape[1] >= _FEWEST_GENES:
            logs[code] = centred_logs(cohort.values, cohort.scale)
        described.append(replace(cohort, values=np.empty((len(cohort.samples), 0))))
    places = [(code, row) for code, cohort in enumerate(described) for row in range(len(cohort.samples))]
    shared = defaultdict(set)
    for first, second in copies.tolist():
        (a, row), (b, other_row) = places[first], places[second]
        if a != b:
            shared[a, b].add((row, other_row))

    if len(logs) > 1:
        variability = np.min([own.std(axis=0).argsort().argsort() for own in logs.values()], axis=0)
        genes = np.argsort(-variability, kind="stable")[:_MOST_GENES]
        levels = {code: _samples_and_groups(described[code], logs.pop(code)[:, genes]) for code in list(logs)}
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
    best = _Best.of(own.quirks, other.quirks)
    matches = set(_twins(best))
    for column in own.ids.keys() & other.ids.keys():
        matches.update(_namesakes(best.matches, own.ids[column], other.ids[column]))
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


def _twins(best: _Best) -> Pairs:
    """Two whose own quirks agree far better than any others' do, and best with each other."""
    if (is_twin := best.is_mutual & (best.winner > 2 * best.runner_up)).any():
        is_twin &= best.winner > _FAR_BEYOND_OTHERS * SD_PER_MAD * np.median(
            np.abs(best.some - np.median(best.some))
        )
    return ((int(row), int(best.matches[row])) for row in np.flatnonzero(is_twin))


def _namesakes(matches: Ints, names: list[str], other_names: list[str]) -> Pairs:
    """Two cohorts may number different patients alike. Names count if namesakes are often each other's best match."""
    places = {name: place for place, name in enumerate(other_names)}
    pairs = [(row, places[name]) for row, name in enumerate(names) if name and name in places]
    n_best = sum(other_names[matches[row]] == names[row] for row, _ in pairs)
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
