"""Which samples must stay on one side of every split."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from genesift.arrays import Ints
from genesift.data.audit.columns import Column, cut, is_overruled
from genesift.data.audit.labels import MIN_CLASS_SIZE
from genesift.data.audit.likeness import FEWEST_GENES, fingerprints, log_profiles, sums_by, unit_rows
from genesift.data.audit.origins import alike_origins, known_kinds, named_origins
from genesift.data.audit.partitions import UNKNOWN, count_of, counts_by, linked, links_of
from genesift.data.audit.relatives import FEWEST_SAMPLES, close_sets
from genesift.data.audit.single_cells import check_cells
from genesift.data.dataset import Dataset
from genesift.data.findings import Audited, Finding, note, warning
from genesift.data.names import folded, made_unique
from genesift.data.read.sheet import Sheet
from genesift.data.source import Source
from genesift.errors import InputError
from genesift.targets.classes import Classes
from genesift.targets.survival import Survival
from genesift.targets.target import Target
from genesift.wording import counted, joined, some

_CHANGE = "Set `group` to another column, or to none, to change that."
_SETS_SHOWN = 20
_FEW_IN_A_CLASS = 6  # five right calls in a row are luck once in 32 times
_MOST_OF_A_CLASS, _FEWEST_PATIENTS = 0.7, 3  # a set that is larger than these allow is a kind of sample


@dataclass
class _Grouping:
    """Groups that merge as reasons turn up."""

    bands: Ints
    codes: Ints
    columns: list[Column] = field(default_factory=list)  # those that merged any

    def merge(self, links: Ints) -> bool:
        before, self.codes = self.codes, linked(self.codes, links)
        return bool(self.codes.max() < before.max())

    def merge_by(self, column: Column) -> bool:
        if is_new := self.merge(links_of(column.codes)):
            self.columns.append(column)
        return is_new

    def allows(self, column: Column) -> bool:
        return len(self.plausible(links := links_of(column.codes))) == len(links)

    def plausible(self, links: Ints) -> Ints:
        """Without the links that would make one patient of most of a class, or of a third of the study."""
        merged = linked(self.codes, links)
        counts = counts_by(merged, self.bands + 1)
        sizes = counts.sum(axis=0)
        is_class = ((counts > _MOST_OF_A_CLASS * sizes) & (sizes >= MIN_CLASS_SIZE))[:, 1:].any(axis=1)
        is_large = _FEWEST_PATIENTS * counts.sum(axis=1) > len(merged)
        return links[~(is_class | is_large)[merged[links[:, 0]]]]


def find_groups(
    dataset: Dataset, sheet: Sheet, source: Source, copies: Ints
) -> Audited[tuple[Ints, list[str]]]:
    """Each sample's group, as a code from 0 and as a name."""
    grouping = _Grouping(dataset.target.bands(), np.arange(len(dataset.samples)))
    findings = list(_about_copies(linked(grouping.codes, copies), dataset))
    if source.pseudobulk and grouping.merge_by(Column(source.pseudobulk, sheet.column(source.pseudobulk))):
        findings.append(
            note("groups", f"The samples of one '{source.pseudobulk}' stay on one side of every split.")
        )
    if source.group is None:
        if source.group_pattern is not None:
            raise InputError("`group_pattern` needs `group`, the column to apply it to. Add it.")
        findings += _infer(grouping, dataset, _columns(dataset, sheet, source), copies)
    elif is_overruled(source.group):
        findings.append(note("groups", "Samples are taken as independent, as `group: none` asks."))
    else:
        column = _declared(sheet, source.group, source.group_pattern)
        grouping.merge(links_of(column.codes))
        grouping.columns.append(column)
        findings += _about_column(column, "", dataset.samples)
    grouping.merge(copies)
    findings += check_cells(dataset, sheet, source, grouping.columns)
    return (grouping.codes, _names(grouping, dataset.samples)), findings


def check_groups(groups: Ints, target: Target, n_folds: int, path: Path) -> Iterator[Finding]:
    """Each class, or the events, must be spread over several."""
    if isinstance(target, Classes):
        parts = {f"class '{name}'": groups[target.y == code] for code, name in enumerate(target.names)}
    else:
        parts = {"the event": groups[target.event]} if isinstance(target, Survival) else {"the study": groups}
    sizes = {name: len(set(own)) for name, own in parts.items()}
    for name, size in sizes.items():
        if size < 2:
            otherwise = ", or leave it out with `classes`" if isinstance(target, Classes) else ""
            raise InputError(
                f"{path}: all samples of {name} are in one group or are copies, so the {target.outcome.noun} cannot "
                f"be told from that one patient, batch or site. Add samples of it from another{otherwise}. If the "
                "samples are in truth independent, set `group: none`."
            )
    unit = "sample" if len(set(groups)) == len(groups) else "independent group"
    is_few = min(sizes.values()) < _FEW_IN_A_CLASS
    if small := [
        f"{name} has {counted(n, unit)}" for name, n in sizes.items() if n < max(n_folds, _FEW_IN_A_CLASS)
    ]:
        doubt = (
            "the figures for so few may be luck"
            if is_few
            else f"not all of the {n_folds} folds can test so few"
        )
        message = f"{joined(small)}. All are kept, but {doubt}."
        yield (warning if is_few else note)("small_class", message[0].upper() + message[1:])


def _declared(sheet: Sheet, name: str, pattern: str | None) -> Column:
    cells = sheet.column(name, "group")
    if pattern is None:
        return Column(name, cells)
    try:
        matches = cut(cells, re.compile(pattern))
    except re.error as error:
        raise InputError(f"`group_pattern` is not a regular expression ({error}). Correct it.") from error
    if not any(matches):
        raise InputError(f"`group_pattern` matches none of {some(cells, 3)}. Correct it.")
    return Column(name, matches)


def _columns(dataset: Dataset, sheet: Sheet, source: Source) -> list[Column]:
    """The sheet, the cohorts and the sample ids."""
    declared = {
        folded(name) for name in (source.batch, source.cohort, dataset.merged_column) if name is not None
    }
    columns = [
        Column(name, cells, is_declared_batch=folded(name) in declared) for name, cells in sheet.columns
    ]
    if dataset.cohorts is not None:
        columns.append(Column("cohort", list(map(str, dataset.cohorts)), is_declared_batch=True))
    return [*columns, Column("", dataset.samples)]


def _infer(grouping: _Grouping, dataset: Dataset, columns: list[Column], copies: Ints) -> Iterator[Finding]:
    """From names, then from columns that expression bears out, then from expression alone."""
    for column in named_origins(columns, dataset.target.labels):
        if grouping.merge_by(column):
            yield from _about_column(column, "it names a person or an animal", dataset.samples)
    profiles = log_profiles(dataset.values, dataset.scale)
    if len(profiles) < FEWEST_SAMPLES or profiles.shape[1] < FEWEST_GENES:
        return
    prints = fingerprints(profiles, known_kinds(columns, grouping.bands))
    del profiles  # as large as the study
    while found := next(filter(grouping.allows, alike_origins(columns, prints, grouping.codes)), None):
        grouping.merge_by(found)
        yield from _about_column(found, "its samples are more alike than chance", [])
    grouping.merge(copies)

    before = grouping.codes
    while count_of(grouping.codes) >= FEWEST_SAMPLES:  # lanes make a sample, and samples a patient
        _, first = np.unique(grouping.codes, return_index=True)
        links = first[close_sets(unit_rows(sums_by(grouping.codes, prints)))]
        if not grouping.merge(grouping.plausible(links)):
            break
    yield from _about_close_sets(before, grouping.codes, dataset.samples)


def _names(grouping: _Grouping, samples: list[str]) -> list[str]:
    """A group is named by the column that made it, or else by its first sample."""
    names: dict[int, str] = {}
    for column in grouping.columns:
        for row in np.flatnonzero(column.codes != UNKNOWN).tolist():
            names.setdefault(grouping.codes[row], column.cells[row].strip())
    for code, sample in zip(grouping.codes, samples, strict=True):
        names.setdefault(code, sample)
    unique = made_unique([names[code] for code in range(len(names))])
    return [unique[code] for code in grouping.codes]


def _about_column(column: Column, reason: str, samples: list[str]) -> Iterator[Finding]:
    why, change = (f", as {reason}", f" {_CHANGE}") if reason else ("", "")
    found = f"Samples are grouped by {column}{why}: {counted(count_of(column.codes), 'group')}."
    yield note("groups", f"{found} Each stays on one side of every split.{change}")
    if alone := [sample for sample, code in zip(samples, column.codes, strict=False) if code == UNKNOWN]:
        yield warning("groups", f"Not grouped by {column}, as they have none: {some(alone, 20)}.")


def _about_close_sets(before: Ints, after: Ints, samples: list[str]) -> Iterator[Finding]:
    _, first = np.unique(before, return_index=True)
    if len(merged := np.flatnonzero(np.bincount(after[first]) > 1)):
        sets = (" + ".join(samples[row] for row in np.flatnonzero(after == code)) for code in merged)
        message = (
            f"Grouped {counted(len(merged), 'set')} of samples that are far closer to each other than to the "
            f"rest, as those of one patient are: {some(sets)}. Each stays on one side of every split. {_CHANGE}"
        )
        yield warning("groups", message)


def _about_copies(copies: Ints, dataset: Dataset) -> Iterator[Finding]:
    sets = [np.flatnonzero(copies == code) for code in np.flatnonzero(np.bincount(copies) > 1)]
    labels, agreeing = dataset.target.labels, []
    for rows in sets:
        listed = some((dataset.samples[row] for row in rows), 20)
        message = f"Samples {listed} are copies or technical replicates, and share a fold."
        if len(differing := dict.fromkeys(labels[row] for row in rows if labels[row])) > 1:
            yield warning(
                "copies_disagree", f"{message} Their labels differ ({some(differing)}): check them."
            )
        else:
            agreeing.append(warning("copies", message))
    yield from agreeing[:_SETS_SHOWN]
    if more := len(agreeing[_SETS_SHOWN:]):
        yield warning("copies", f"The same holds for {counted(more, 'more set')} of samples.")
