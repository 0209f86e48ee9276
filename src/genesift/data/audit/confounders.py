"""Which columns of the sheet could pass for the class, by evidence and whatever they are called.

A column is taken out if it follows the class, shows within the classes in the genes that part them, and leaves the
classes enough overlap to be compared. One that only follows the class is left in, for the finished panel to be tried
against: it may be a sign of the disease.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.association import luck_within
from genesift.data.audit.batches import words_the_classes
from genesift.data.audit.column_values import measures_in
from genesift.data.audit.columns import Column, columns_of, is_overruled
from genesift.data.audit.design import users_sheet
from genesift.data.audit.endpoints import other_endpoints
from genesift.data.audit.likeness import centred_logs, sums_by, without_means
from genesift.data.audit.overlap import Overlap, overlap_in, strata_by
from genesift.data.audit.partitions import UNKNOWN, count_of, crossed, renumbered
from genesift.data.audit.sex import Sex
from genesift.data.dataset import Dataset
from genesift.data.findings import Audited, Finding, note, warning
from genesift.data.names import folded, made_unique
from genesift.data.nuisance import Nuisance
from genesift.data.source import Source
from genesift.errors import InputError
from genesift.outcomes import Outcome
from genesift.wording import some

SEX = "sex"  # the name of the one that is inferred

_FOLLOWS = 0.05  # a column that follows the class less surely cannot lift a panel's interval clear of chance
_FOLLOWS_IF_TECHNICAL = 0.1  # taking out a batch costs no biology
_SHOWS = 0.01
# Of the gap between the classes, in the markers that a column moves. Leaving more, it does not pass for them.
_LEFT = 0.6
_SUMS, _SINGLES = (10, 50), 20  # the top genes that stand for any panel: summed, and one by one
_AMPLE = Overlap(n_effective=20, kept=1 / 3, is_mutual=True)  # enough to learn and to score a panel in
_TELLING = Overlap(n_effective=8, kept=0.15, is_mutual=True)  # enough to see a finished panel fail


@dataclass(frozen=True, eq=False)
class _Candidate:
    column: Column
    values: Ints | Floats
    is_sex: bool = False

    @property
    def is_number(self) -> bool:
        return self.values.dtype.kind == "f"


@dataclass(frozen=True)
class _Follower:
    """A candidate that follows the class, within the strata that the data set has so far."""

    candidate: _Candidate
    dataset: Dataset

    @cached_property
    def alike(self) -> Ints:
        """Those strata, divided by it."""
        return strata_by(self.candidate.values, _strata(self.dataset))

    @cached_property
    def overlap(self) -> Overlap:
        return overlap_in(self.alike, _strata(self.dataset), self.dataset.target.bands())

    def leaves(self, least: Overlap) -> bool:
        """The ends of a number's range always belong to one class, so its overlap need not be mutual."""
        is_enough = self.overlap.n_effective >= least.n_effective and self.overlap.kept >= least.kept
        return is_enough and (self.overlap.is_mutual or self.candidate.is_number)

    @property
    def is_prognostic(self) -> bool:
        """Stage, dose or sex may cause a time or a number, and genes that show them do predict it."""
        return self.dataset.target.outcome is not Outcome.CLASSES and not self.candidate.column.is_technical


class _Markers(NamedTuple):
    """Measures that stand for whatever panel may be found, with a row for each sample."""

    sums: Floats
    singles: Floats


def with_confounders(dataset: Dataset, source: Source, sex: Sex) -> Audited[Dataset]:
    """With the confounders crossed into its batches, and the other columns that follow the class as `nuisances`."""
    if any(map(is_overruled, source.adjust_for)):
        return dataset, [note("confounder", "No column is checked or taken out, as `adjust_for: none` asks.")]
    candidates, findings = list(_candidates(dataset, source, sex)), []
    for name in source.adjust_for:
        dataset = _adjusted(dataset, asked := _asked_for(name, candidates, dataset, source))
        candidates = [own for own in candidates if own.column.name != asked.column.name]
        findings.append(note("confounder", f"'{name}' is taken out, as `adjust_for` asks."))
    markers = cache(partial(_class_markers, dataset))
    while True:
        following = [_Follower(own, dataset) for own in _following(candidates, dataset)]
        found = next((one for one in following if _is_confounder(one, source, markers)), None)
        if found is None:
            return replace(dataset, nuisances=list(map(_nuisance, following))), findings
        findings.append(_taken_out(found))
        dataset = _adjusted(dataset, found.candidate)
        candidates = [own for own in candidates if own.column.name != found.candidate.column.name]


def _candidates(dataset: Dataset, source: Source, sex: Sex) -> Iterator[_Candidate]:
    outcomes = source.all_outcome_columns
    named = {folded(name) for name in (*outcomes, source.cohort, source.batch) if name is not None}
    columns = columns_of(users_sheet(dataset, source.path))
    own = {c.name for c in columns if folded(c.name) in named or words_the_classes(c, dataset)}
    own.update(other_endpoints(columns, dataset.target), filter(None, [dataset.merged_column]))
    known_sex = np.where(sex.inferred == UNKNOWN, sex.stated, sex.inferred)
    knows_sex = count_of(known_sex) == 2
    if knows_sex and not own.intersection(sex.columns) and not _is_about_sex(dataset):
        cells = np.array(["female", "male", ""])[known_sex].tolist()
        yield _Candidate(Column(next(iter(sex.columns), SEX), cells), known_sex, is_sex=True)
    for column in columns:
        is_overruled_batch = is_overruled(source.batch) and column.is_technical
        if not (column.name in own or is_overruled_batch or (knows_sex and column.name in sex.columns)):
            yield from (_Candidate(*read, column.name in sex.columns) for read in measures_in(column))


def _is_about_sex(dataset: Dataset) -> bool:
    return {folded(label) for label in dataset.target.labels} in ({"female", "male"}, {"f", "m"})


def _asked_for(name: str, candidates: list[_Candidate], dataset: Dataset, source: Source) -> _Candidate:
    """By its kinds if it has few, or else by its numbers."""
    if own := [own for own in candidates if folded(own.column.name) == folded(name)]:
        return min(own, key=lambda reading: count_of(strata_by(reading.values, _strata(dataset))))
    users_sheet(dataset, source.path).column(name, "adjust_for")
    raise InputError(
        f"`adjust_for` names '{name}', which is the outcome, is taken out already, or has another word for nearly "
        "every sample. Remove it."
    )


def _following(candidates: list[_Candidate], dataset: Dataset) -> list[_Candidate]:
    """Those that follow the class within the strata, the closest first, and each column in its closest reading."""
    bands = dataset.target.bands()
    in_class = np.eye(bands.max() + 1)[bands][:, int(bands.max() == 1) :]
    strata, units = _strata(dataset), _units(dataset)
    luck = {own: luck_within(in_class, own.values, strata, units) for own in candidates}
    closest: dict[str, _Candidate] = {}
    for own in sorted(candidates, key=luck.__getitem__):
        if luck[own] < (_FOLLOWS_IF_TECHNICAL if own.column.is_technical else _FOLLOWS):
            closest.setdefault(own.column.name, own)
    return list(closest.values())


def _is_confounder(follower: _Follower, source: Source, markers: Callable[[], _Markers]) -> bool:
    """Sex is no sign of a disease, so it is taken out even if that leaves little or nothing to compare."""
    own, dataset = follower.candidate, follower.dataset
    if follower.is_prognostic:
        return False
    if not follower.leaves(_AMPLE):
        return own.is_sex
    is_spoken_for = folded(own.column.name) in map(folded, source.covariates) or (
        source.batch is not None and own.column.is_technical
    )
    cells = crossed(_strata(dataset), dataset.target.bands())
    if is_spoken_for or luck_within(np.hstack(markers()), own.values, cells, _units(dataset)) >= _SHOWS:
        return False
    if own.column.is_technical:
        return True
    singles, alike = markers().singles, follower.alike
    spread, left = (without_means(singles, [codes]).var(axis=0) for codes in (cells, crossed(alike, cells)))
    moved = singles @ ((spread - left) / np.maximum(spread, 1e-12)) ** 2
    return _gap(moved, alike, dataset) < _LEFT * _gap(moved, _strata(dataset), dataset)


def _gap(marker: Floats, strata: Ints, dataset: Dataset) -> float:
    """How far the classes lie apart in a marker, within the strata."""
    in_class = np.eye((bands := dataset.target.bands()).max() + 1)[bands]
    return float(np.linalg.norm(np.linalg.lstsq(without_means(in_class, [strata]), marker, rcond=1e-6)[0]))


def _class_markers(dataset: Dataset) -> _Markers:
    """Each cohort has its own."""
    bands, strata = dataset.target.bands(), _strata(dataset)
    n_bands, n_singles = bands.max() + 1, min(_SINGLES, len(dataset.genes))
    markers = _Markers(np.zeros((len(bands), len(_SUMS) * n_bands)), np.zeros((len(bands), n_singles)))
    cohorts = np.zeros_like(bands) if dataset.cohorts is None else dataset.cohorts
    for code, (scale, _) in enumerate(dataset.cohort_scales or [(dataset.scale, None)]):
        rows = np.flatnonzero(cohorts == code) if dataset.cohort_scales else slice(None)
        z_scores = without_means(centred_logs(dataset.filled(rows, scale), scale), [renumbered(strata[rows])])
        z_scores /= np.maximum(z_scores.std(axis=0), 1e-6)
        sizes, gaps = np.bincount(bands[rows], minlength=n_bands), np.zeros((n_bands, len(dataset.genes)))
        gaps[: bands[rows].max() + 1] = sums_by(bands[rows], z_scores)
        best = np.argsort(-(gaps**2 / np.maximum(sizes, 1)[:, None]).sum(axis=0), kind="stable")[: max(_SUMS)]
        sums = [z_scores[:, best[:count]] @ gaps[:, best[:count]].T / len(z_scores) for count in _SUMS]
        markers.sums[rows] = np.hstack(sums)
        markers.singles[rows] = (z_scores[:, best] * np.sign(gaps[-1, best]))[:, :n_singles]
    return markers


def _adjusted(dataset: Dataset, own: _Candidate) -> Dataset:
    before, batches = _strata(dataset), strata_by(own.values, _strata(dataset))
    outer, names = dataset.batch_names or dataset.cohort_names or [""], []
    for members in (np.flatnonzero(batches == code) for code in range(batches.max() + 1)):
        values = own.values[members]
        level = (
            f"{values.min():g} to {values.max():g}" if own.is_number else own.column.cells[members[0]].strip()
        )
        level = f"{own.column.name} {level if level and not np.isnan(values[0]) else 'unknown'}"
        names.append(" / ".join(filter(None, [outer[before[members[0]]], level])))
    adjusted_for = [*dataset.adjusted_for, own.column.name]
    return replace(dataset, batches=batches, batch_names=made_unique(names), adjusted_for=adjusted_for)


def _nuisance(follower: _Follower) -> Nuisance:
    """A number in which the classes overlap little may be the disease itself, measured in another way."""
    own = follower.candidate
    can_refute = follower.leaves(_AMPLE if own.is_number else _TELLING) and not follower.is_prognostic
    return Nuisance(own.column.name, own.values, follower.alike, can_refute)


def _taken_out(follower: _Follower) -> Finding:
    own, dataset = follower.candidate, follower.dataset
    name, kept = some([own.column.name]), follower.overlap.kept
    found = (
        ("The classes" if dataset.target.outcome is Outcome.CLASSES else "The outcomes")
        + " hardly overlap in {}."
        if kept < _AMPLE.kept
        else f"The {dataset.target.outcome.noun} follows {{}}, which shows in the expression."
    )
    inferred = " (inferred from the Y genes and XIST)" if own.column.name not in dataset.sheet else ""
    return warning(
        "confounder",
        f"{found.format(name + inferred)} It is taken out within each training fold, and scores compare only samples "
        f"that are alike in it, which say {kept:.0%} of what all would. If it is part of what you study, set "
        "`adjust_for: none`.",
    )


def _strata(dataset: Dataset) -> Ints:
    return np.zeros_like(dataset.groups) if dataset.strata is None else dataset.strata


def _units(dataset: Dataset) -> Ints:
    return crossed(dataset.groups, dataset.target.bands())
