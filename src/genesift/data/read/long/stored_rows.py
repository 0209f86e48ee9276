"""The rows of a long table. Its cells repeat, so a column holds each text once, and a small code for each row."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from genesift.arrays import Ints

CHUNK = 500  # rows that are held as text: few enough to stay in the processor's cache
_FEW_ROWS = (
    5_000  # a folder may hold thousands of such tables, for which categories would cost more than they save
)


class _Column(dict[str, int]):
    """The code of each cell as it is written."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.chunks: list[Ints] = []

    def __missing__(self, cell: str) -> int:
        if (text := cell.strip()) != cell:
            return self.setdefault(cell, self[text])
        self.texts.append(text)
        return self.setdefault(cell, len(self.texts) - 1)

    def extend(self, cells: Sequence[str]) -> None:
        kind = np.min_scalar_type(-len(self.texts) - len(cells) - 1)
        self.chunks.append(np.fromiter(map(self.__getitem__, cells), kind, len(cells)))

    def cells(self) -> Any:
        if len(codes := np.concatenate(self.chunks)) < _FEW_ROWS:
            return np.array(list(map(sys.intern, self.texts)), object)[codes]
        return pd.Categorical.from_codes(codes, pd.Index(self.texts, dtype=object))


class StoredRows:
    """Cells lose the spaces around them, and a short row is filled up with empty ones."""

    def __init__(self, width: int) -> None:
        """One column more than `width` takes all that a row has beyond that."""
        self.first: Sequence[str] = ()
        self.last: Sequence[str] = ()
        self._waiting: list[Sequence[str]] = []
        self._columns = [_Column() for _ in range(width + 1)]

    def extend(self, rows: Sequence[Sequence[str]]) -> None:
        self.first, self.last = self.first or rows[0], rows[-1]
        self._waiting += rows
        if len(self._waiting) >= CHUNK:
            self._encode()

    def columns(self) -> list[Any]:
        """As categories or, if the rows are few, as arrays of text."""
        self._encode()
        return [column.cells() for column in self._columns]

    def _encode(self) -> None:
        by_column, blank = zip_longest(*self._waiting, fillvalue=""), [""] * len(self._waiting)
        for column in self._columns[:-1]:
            column.extend(next(by_column, blank))
        self._columns[-1].extend(list(map("".join, zip(*by_column, strict=True))) or blank)
        self._waiting = []
