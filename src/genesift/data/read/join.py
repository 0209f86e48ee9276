"""Joining samples to the rows of a sample sheet by their ids."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from genesift.data import names
from genesift.data.read.layouts import SEAMS
from genesift.data.read.sheet import Columns, Sheet
from genesift.errors import InputError
from genesift.wording import some

_Words = tuple[str, ...]
_Key = TypeVar("_Key", str, _Words)
_BETWEEN_WORDS = re.compile(rf"[\W_]+|{SEAMS}")
_NOT_OF_A_WORD = re.compile(r"\W")
_MOST_WORDS = 24  # more make prose, not an id


@dataclass(frozen=True)
class Join:
    column: str  # the sheet's column of ids
    ids: list[str]  # that column's cells
    rows: dict[int, int]  # a row of the sheet for each sample that has one
    n_samples: int

    @property
    def strength(self) -> float:
        """Many matches, and a large share of the samples."""
        return len(set(self.rows.values())) ** 2 / self.n_samples

    @property
    def is_ample(self) -> bool:
        """Whether it covers half of the samples, or half of the sheet."""
        return 2 * len(self.rows) >= min(self.n_samples, max(len(set(self.ids)), 2))


def best_join(samples: list[str], sheet: Sheet) -> Join:
    """The join on the sheet's column that matches the samples best. It may be empty."""
    loose = _by_key(samples, _loose)
    joins = []
    for name, ids in _id_columns(sheet):
        rows = {loose[key]: row for key, row in _by_key(ids, _loose).items() if key in loose}
        exact = {cell: row for row, cell in enumerate(ids) if cell}
        if not exact.keys().isdisjoint(samples):
            rows |= {position: exact[sample] for position, sample in enumerate(samples) if sample in exact}
        joins.append(Join(name, ids, dict(sorted(rows.items())), len(samples)))
    return max(joins, key=lambda join: join.strength)


def nested_join(samples: list[str], sheet: Sheet) -> Join | None:
    """The best ample join by ids that stand as whole words in longer names, on either side."""
    own = _by_key(samples, _words)
    own_runs = _runs(own)
    joins = []
    for name, ids in _id_columns(sheet):
        # A number, such as an age or a row's, is found in a longer name by chance.
        if all(map(str.isdecimal, filter(None, ids))) and not names.SAMPLE_ID.fullmatch(name):
            continue
        listed = _by_key(ids, _words)
        pairs = [
            _nested(own_runs, listed),
            {short: long for long, short in _nested(_runs(listed), own).items()},
        ]
        for pair in pairs:
            rows = {own[sample]: listed[row] for sample, row in pair.items()}
            joins.append(Join(name, ids, dict(sorted(rows.items())), len(samples)))
    return max((join for join in joins if join.is_ample), key=lambda join: join.strength, default=None)


def fullest_join(samples: list[str], sheet: Sheet) -> Join:
    """Longer names are searched only if most ids match no other way, as `S1_b` may be another sample than `S1`."""
    join = best_join(samples, sheet)
    return join if join.is_ample else nested_join(samples, sheet) or join


def check_join(join: Join, samples: list[str], source: Path | str, sheet: Sheet) -> None:
    if not join.rows:
        raise InputError(
            f"{source} and {sheet.path} have no sample ids in common: the first has "
            f"{some(filter(None, samples), 3)}, and the second {some(join.ids, 3)}. "
            "Give the samples the same ids in both."
        )


def check_unique(samples: list[str], path: Path) -> None:
    if "" in samples:
        raise InputError(f"{path}: sample {samples.index('') + 1} has no id. Give it one, or remove it.")
    if repeated := [sample for sample, count in Counter(samples).items() if count > 1]:
        raise InputError(
            f"{path} repeats the sample id {some(repeated)}. Give each sample its own id. If the table has a row "
            "for each gene of each sample, name its columns `sample`, `gene` and `value`."
        )


def check_same_number(n_samples: int, source: Path | str, sheet: Sheet) -> None:
    """For a sheet without ids, which joins by position."""
    if (n_labels := len(sheet.columns[0][1])) != n_samples:
        raise InputError(
            f"{sheet.path} has {n_labels} labels, but {source} has {n_samples} samples. "
            "Give one label for each sample, in the same order."
        )


def _id_columns(sheet: Sheet) -> Columns:
    """The columns that may hold the ids. Of those that match equally well, the first in this order wins."""
    columns = sorted(
        sheet.columns,
        key=lambda column: (not names.SAMPLE_ID.fullmatch(column[0]), names.is_saved_index(*column)),
    )
    if names.SAMPLE_ID.fullmatch(columns[0][0]):
        # Beside named ids, other numbers (an age, a row count) could match numbered samples only by chance.
        columns[1:] = [
            column for column in columns[1:] if not all(map(str.isdecimal, filter(None, column[1])))
        ]
    return columns


def _by_key(ids: list[str], key_of: Callable[[str], _Key]) -> dict[_Key, int]:
    """Positions by the ids' keys. Different ids with the same key are left out, as are those with none."""
    position = {cell: row for row, cell in enumerate(ids)}
    keys = {cell: key_of(cell) for cell in position}
    counts = Counter(keys.values())
    return {key: position[cell] for cell, key in keys.items() if key and counts[key] == 1}


def _loose(sample: str) -> str:
    """What is left of an id after R or a read counter rewrote it."""
    if sample.endswith(".bam"):  # featureCounts names a column after its file
        sample = re.sub(r"^(?:.*/)?(.+)\.bam$", r"\1", sample)
    if sample.startswith("X") and sample[1:2].isdecimal():  # R turns 3-A into X3.A
        sample = sample[1:]
    return _NOT_OF_A_WORD.sub(".", names.folded(sample))


def _words(sample: str) -> _Words:
    words = tuple(word.casefold() for word in _BETWEEN_WORDS.split(sample) if word)
    return words if len(words) <= _MOST_WORDS else ()


def _runs(ids: Iterable[_Words]) -> dict[_Words, list[_Words]]:
    """For each id, every run of its words."""
    return {words: [words[i:j] for j in range(len(words) + 1) for i in range(j)] for words in ids}


def _nested(longer: dict[_Words, list[_Words]], shorter: dict[_Words, int]) -> dict[_Words, _Words]:
    """The names that hold one id, which no other name holds. An id within a longer one that is held does not count."""
    held = {}
    for name, runs in longer.items():
        if found := shorter.keys() & runs:
            longest = max(found, key=len)
            held[name] = {longest} | found.difference(_runs([longest])[longest])
    uses = Counter(key for found in held.values() for key in found)
    return {name: key for name, (key, *others) in held.items() if not others and uses[key] == 1}
