"""Which samples must stay on one side of every split."""

import re
from pathlib import Path

import numpy as np

from genesift.arrays import Ints
from genesift.data import names
from genesift.data.audit.copies import copies_within
from genesift.data.audit.labels import comparable
from genesift.data.catalog.entries import Entry
from genesift.data.dataset import Dataset
from genesift.data.findings import Finding, note, warning
from genesift.data.read.sheet import Sheet
from genesift.errors import InputError
from genesift.wording import counted, some

_MIN_PATIENTS = 5  # with fewer values, a column named `donor` is more likely a yes or no


def find_groups(dataset: Dataset, sheet: Sheet, entry: Entry, findings: list[Finding]) -> Ints:
    """Codes from 0 that merge the declared groups with copies and technical replicates."""
    labels = dataset.labels
    first_of: dict[str, int] = {}
    declared = _declared(dataset.samples, sheet, entry, findings)
    groups = np.array([first_of.setdefault(name, row) if name else row for row, name in enumerate(declared)])
    copies = np.arange(len(labels))
    for i, j in copies_within(dataset.values):
        for codes in (groups, copies):
            codes[codes == max(codes[i], codes[j])] = min(codes[i], codes[j])
    _report_copies(copies, dataset.samples, labels, findings)
    return np.unique(groups, return_inverse=True)[1]


def check_groups(
    groups: Ints, y: Ints, classes: list[str], n_folds: int, path: Path, findings: list[Finding]
) -> None:
    unit = "sample" if len(set(groups)) == len(groups) else "independent group"
    for code, name in enumerate(classes):
        n_groups = len(set(groups[y == code]))
        if n_groups < 2:
            raise InputError(
                f"{path}: all samples of class '{name}' are in one group or are copies, so none can "
                "be held out. Choose another `group`, or leave the class out with `classes`."
            )
        if n_groups < n_folds:
            message = (
                f"Class '{name}' has {counted(n_groups, unit)}, fewer than the {n_folds} folds. It is kept, "
                "but some folds cannot test it, and its scores are uncertain."
            )
            findings.append(warning("small_class", message))


def _declared(samples: list[str], sheet: Sheet, entry: Entry, findings: list[Finding]) -> list[str]:
    """Each sample's group, or "". Without `group`, a column that plainly names patients is used."""
    column = str(entry["group"]) if "group" in entry else _patient_column(sheet)
    if column is None:
        if "group_pattern" in entry:
            raise InputError("`group_pattern` needs `group`, the column to apply it to. Add it.")
        return [""] * len(samples)
    cells = sheet.column(column, "group")
    if "group_pattern" in entry:
        cells = _matched(cells, entry["group_pattern"])
    groups = [comparable(cell) for cell in cells]
    n_groups = counted(len(set(groups) - {""}), "group")
    change = "" if "group" in entry else " Set `group` to use another column."
    findings.append(
        note("groups", f"Column '{column}' gives {n_groups}; each stays on one side of every split.{change}")
    )
    if alone := [sample for sample, group in zip(samples, groups, strict=True) if not group]:
        findings.append(
            warning("groups", f"Taken as independent, as they have no '{column}': {some(alone, 20)}.")
        )
    return groups


def _patient_column(sheet: Sheet) -> str | None:
    for name, cells in sheet.columns:
        if names.PATIENT.fullmatch(name):
            known = [patient for patient in map(comparable, cells) if patient]
            if _MIN_PATIENTS <= len(set(known)) < len(known):
                return name
    return None


def _matched(cells: list[str], pattern: str) -> list[str]:
    try:
        matches = [re.search(pattern, cell) for cell in cells]
    except re.error as error:
        raise InputError(f"`group_pattern` is not a regular expression ({error}). Correct it.") from error
    if not any(matches):
        raise InputError(f"`group_pattern` matches none of {some(cells, 3)}. Correct it.")
    return [match[0] if match else "" for match in matches]


def _report_copies(copies: Ints, samples: list[str], labels: list[str], findings: list[Finding]) -> None:
    for code in np.flatnonzero(np.bincount(copies) > 1):
        rows = np.flatnonzero(copies == code)
        listed = some((samples[row] for row in rows), 20)
        message = f"Samples {listed} are copies or technical replicates, and share a fold."
        if len(differing := dict.fromkeys(labels[row] for row in rows)) > 1:
            findings.append(
                warning("copies_disagree", f"{message} Their labels differ ({some(differing)}): check them.")
            )
        else:
            findings.append(warning("copies", message))
