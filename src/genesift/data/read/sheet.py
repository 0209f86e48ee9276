"""What is known about each sample: named columns of text."""

from collections.abc import Sequence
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
        return found[0]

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
