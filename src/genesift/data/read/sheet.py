"""What is known about each sample: named columns of text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from genesift.data.names import folded
from genesift.errors import InputError
from genesift.wording import nearest

Columns = list[tuple[str, list[str]]]  # names may repeat


@dataclass(frozen=True)
class Sheet:
    path: Path
    columns: Columns = field(default_factory=list)
    has_ids: bool = True  # a CLS file has none, and lists its labels in the samples' order
    label: str | None = None  # the column of classes, where the format says which it is
    disputed: dict[str, str] = field(default_factory=dict)  # by column, a sample whose rows disagree on it

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.columns]

    def __contains__(self, name: str) -> bool:
        return folded(name) in map(folded, self.names)

    def column(self, name: str, key: str = "label") -> list[str]:
        """The column that the config's `key` names. Case matters only where it tells columns apart."""
        found = [cells for own, cells in self.columns if own == name] or [
            cells for own, cells in self.columns if folded(own) == folded(name)
        ]
        if not found:
            raise InputError(f"{self.path} has no column '{name}' for `{key}`. {nearest(name, self.names)}")
        if any(cells != found[0] for cells in found):
            raise InputError(f"{self.path} has {len(found)} columns named '{name}'. Rename all but one.")
        if sample := self.disputed.get(folded(name)):
            raise InputError(
                f"{self.path} repeats the sample id '{sample}' in rows that disagree on '{name}'. "
                "Correct them, or give each sample its own id."
            )
        return found[0]

    @classmethod
    def of_rows(cls, path: Path, header: list[str], rows: Iterable[list[str]]) -> "Sheet":
        columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=True)]
        return cls(path, list(zip(header, columns, strict=True)))

    def merged(self, ids: list[str], wanted: Sequence[str | None]) -> "Sheet":
        """One row for each wanted id, from all that have it: a sheet may have a row for each lane or file.

        Where those rows differ, their cells are joined by semicolons. None gives a blank row.
        """
        rows: dict[str | None, list[int]] = {}
        for row, own in enumerate(ids):
            rows.setdefault(own, []).append(row)
        if all(len(rows.get(own, ())) < 2 for own in wanted):
            return self.take([None if own is None else rows[own][0] for own in wanted])
        columns: Columns = []
        disputed: dict[str, str] = {}
        for name, cells in self.columns:
            merged = [
                {folded(cells[row]): cells[row] for row in rows.get(own, ()) if cells[row]} for own in wanted
            ]
            disputed |= {
                folded(name): str(own) for own, found in zip(wanted, merged, strict=True) if len(found) > 1
            }
            columns.append((name, [";".join(found.values()) for found in merged]))
        return replace(self, columns=columns, disputed=disputed)

    @classmethod
    def of(cls, table: pd.DataFrame, path: Path) -> "Sheet":
        return cls(path, [(str(name), cells.tolist()) for name, cells in table.items()])

    def frame(self, samples: list[str]) -> pd.DataFrame:
        table = pd.DataFrame(dict(enumerate(cells for _, cells in self.columns)), index=samples, dtype=object)
        return table.set_axis(self.names, axis=1)

    def take(self, rows: Sequence[int | None]) -> "Sheet":
        """None gives a blank row."""
        taken = [(name, ["" if row is None else cells[row] for row in rows]) for name, cells in self.columns]
        return replace(self, columns=taken)

    def extended_by(self, other: "Sheet") -> "Sheet":
        """With the columns of `other`, a sheet of the same samples, that this one lacks."""
        return replace(
            self, columns=self.columns + [column for column in other.columns if column[0] not in self]
        )
