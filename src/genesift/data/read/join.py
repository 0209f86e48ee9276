"""Joining samples to the rows of a sample sheet by their ids."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from genesift.data import names
from genesift.data.read.sheet import Sheet
from genesift.errors import InputError
from genesift.wording import some


@dataclass(frozen=True)
class Join:
    column: str  # the sheet's column of ids
    ids: list[str]  # that column's cells
    rows: dict[int, int]  # the sheet's row for each sample that has one
    strength: float  # many matches, and a large share of the samples


def best_join(samples: list[str], sheet: Sheet) -> Join:
    """The join on the sheet's column that matches the samples best. It may be empty."""
    # Of columns that match equally well, the first in this order wins.
    columns = sorted(
        sheet.columns,
        key=lambda column: (not names.SAMPLE_ID.fullmatch(column[0]), names.is_saved_index(*column)),
    )
    if len(columns) > 1 and names.SAMPLE_ID.fullmatch(columns[0][0]):
        # Beside named ids, other numbers (an age, a row count) could match numbered samples only by chance.
        columns[1:] = [
            (name, ids) for name, ids in columns[1:] if not all(map(str.isdecimal, filter(None, ids)))
        ]
    loose = _by_loose_id(samples)
    joins = []
    for name, ids in columns:
        rows = {loose[key]: row for key, row in _by_loose_id(ids).items() if key in loose}
        exact = {cell: row for row, cell in enumerate(ids) if cell}
        if not exact.keys().isdisjoint(samples):
            rows |= {position: exact[sample] for position, sample in enumerate(samples) if sample in exact}
        joins.append(Join(name, ids, dict(sorted(rows.items())), len(set(rows.values())) ** 2 / len(samples)))
    return max(joins, key=lambda join: join.strength)


def check_join(join: Join, samples: list[str], source: Path | str, sheet: Sheet) -> None:
    if not join.rows:
        raise InputError(
            f"{source} and {sheet.path} have no sample ids in common: the first has "
            f"{some(filter(None, samples), 3)}, and the second {some(join.ids, 3)}. "
            "Give the samples the same ids in both."
        )
    matched = {join.ids[row] for row in join.rows.values()}
    check_unique([cell for cell in join.ids if cell in matched], sheet.path)


def check_unique(samples: list[str], path: Path) -> None:
    if "" in samples:
        raise InputError(f"{path}: sample {samples.index('') + 1} has no id. Give it one, or remove it.")
    if repeated := [sample for sample, count in Counter(samples).items() if count > 1]:
        raise InputError(
            f"{path} repeats the sample id {some(repeated)}. Give each sample its own id, "
            "and use `group` for samples of one patient."
        )


def check_same_number(n_samples: int, source: Path | str, sheet: Sheet) -> None:
    """For a sheet without ids, which joins by position."""
    if (n_labels := len(sheet.columns[0][1])) != n_samples:
        raise InputError(
            f"{sheet.path} has {n_labels} labels, but {source} has {n_samples} samples. "
            "Give one label for each sample, in the same order."
        )


def _by_loose_id(ids: list[str]) -> dict[str, int]:
    """Positions by what is left of an id after R or a read counter rewrote it. Ambiguous ids are left out."""
    key_of = {cell: _loose(cell) for cell in set(ids)}
    keys = [key_of[cell] for cell in ids]
    counts = Counter(keys)
    return {key: position for position, key in enumerate(keys) if key and counts[key] == 1}


def _loose(sample: str) -> str:
    sample = re.sub(r"^(?:.*/)?(.+)\.bam$", r"\1", sample)  # featureCounts names a column after its file
    sample = re.sub(r"^X(?=\d)", "", sample)  # R turns 3-A into X3.A
    return re.sub(r"\W", ".", names.folded(sample))
