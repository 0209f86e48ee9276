"""Cutting a file's rows into long tables, and leaving out all that stands above, between and below them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genesift.arrays import Bools
from genesift.data.read.cells import is_undetected, is_word
from genesift.data.read.long.producers import PRODUCERS, WELL, Producer
from genesift.data.read.long.stored_rows import CHUNK, StoredRows
from genesift.data.read.long.table import LongTable, named, producer_of
from genesift.errors import InputError

SECTION = re.compile(r"\[[A-Za-z][\w ]*\]|</?[A-Z]\w*>")  # QuantStudio's and NanoString's

_START = 30  # characters. Ids or numbers may follow, as in the header rows of Olink and the RCC Collector.
_FEWEST_CELLS = 2  # a row with fewer is a gap or a title
_DIGIT = re.compile(r"\d")


def could_be_header(line: str) -> bool:
    """A quick test, which most rows of numbers fail."""
    start = line[:_START].lstrip('"')
    return not start[:1].isdecimal() and 2 * len(_DIGIT.findall(start)) < len(start)


def header_of(row: Sequence[str], above: Sequence[str]) -> tuple[tuple[str, ...], Producer] | None:
    """Fluidigm's names run over two rows."""
    headers = tuple(row), tuple(f"{upper} {lower}".strip() for upper, lower in zip(above, row, strict=False))
    found = [(header, producer) for header in headers if (producer := producer_of(header))]
    return min(found, key=lambda pair: PRODUCERS.index(pair[1]), default=None)


@dataclass
class Block:
    """A header, and the rows below it so far."""

    header: tuple[str, ...]
    producer: Producer
    title: str
    attributes: dict[str, str]

    @cached_property
    def rows(self) -> StoredRows:
        return StoredRows(len(self.header) + 1)  # R may have put row names before them

    @property
    def measure(self) -> str:
        return named(self.header, " ".join(self.producer.values))[0]

    def plainly_has(self, rows: list[Sequence[str]]) -> bool:
        """A quick test, which nearly all of its rows pass, that none is a gap or its header again."""
        if min(map(len, rows)) < _FEWEST_CELLS:
            return False
        columns = islice(zip(self.header, zip(*rows, strict=False), strict=False), _FEWEST_CELLS + 1)
        are_plain = ({"", name}.isdisjoint(map(str.strip, cells)) for name, cells in columns)
        return sum(are_plain) >= _FEWEST_CELLS

    def is_ended_by(self, row: tuple[str, ...]) -> bool:
        """Whether this row, which comes after a gap, is the header of some other table."""
        last = _stripped(self.rows.last)
        if not last or any(cell.isdecimal() or cell in last for cell in row if cell):
            return False
        value = dict(zip(self.header, row, strict=False)).get(self.measure, "")
        return is_word(value, ".") and is_word(value, ",") and not is_undetected(value)

    def table(self, path: Path) -> LongTable:
        header, first = self.header, _stripped(self.rows.first)
        if len(first) == len(header) + 1 and first[0].isdecimal() and first[-1] and header[0] and header[-1]:
            header = ("", *header)  # R names no column for the row names
        if header.count(self.measure) > 1:
            raise InputError(
                f"{path} has several columns '{self.measure}'. Export one dye or plate at a time."
            )
        columns = self.rows.columns()
        is_long = np.any([own != "" for own in columns[len(header) :]], axis=0)
        if not self.producer.mark and is_long.any():
            raise InputError(
                f"{path}: the row that starts with '{columns[0][is_long.argmax()][:40]}' has more fields than "
                "the header. Mend or remove that row, or export the table again."
            )
        cells = {name: columns[header.index(name)] for name in header if name}
        for well in named(header, WELL)[:1]:  # notes stand among the wells
            is_well = _has_digit(cells[well]) | _has_digit(cells[self.measure])
            cells = {name: own[is_well] for name, own in cells.items()}
        kept = {
            name: self.attributes[name] for name in named(list(self.attributes), self.producer.attributes)
        }
        return LongTable(path, self.producer, pd.DataFrame(cells | kept), self.title)


def blocks(path: Path, *parts: Iterable[Sequence[str]]) -> Iterator[Block]:
    """A table runs on over blank rows and notes, up to the next section or header."""
    attributes: dict[str, str] = {}
    above: Sequence[str] = ()
    block: Block | None = None
    title, opened, is_after_gap = "", "", True

    def doubtful_rows() -> Iterator[Sequence[str]]:
        """The others go straight to their table."""
        nonlocal above
        rows = chain(*parts)
        while chunk := list(islice(rows, CHUNK)):
            if block and not is_after_gap and block.plainly_has(chunk):
                block.rows.extend(chunk)
                above = chunk[-1]
            else:
                yield from chunk

    for cells in doubtful_rows():
        row = _stripped(cells)
        if len(row) - row.count("") < _FEWEST_CELLS:
            text, is_after_gap = "".join(row), True
            title = text or title
            if SECTION.fullmatch(text):
                yield from [block] if block else []
                block, opened = None, text
            continue
        may_start = (block is None or is_after_gap or row == block.header) and could_be_header(" ".join(row))
        if may_start and (found := header_of(row, _stripped(above))):
            yield from [block] if block else []
            block = Block(*found, title, attributes)
        elif block is None:
            attributes.setdefault(row[0], row[1])
        elif is_after_gap and block.is_ended_by(row):
            yield block
            block = None
        else:
            block.rows.extend([row])
        above, is_after_gap = row, False
    if block and opened.startswith("<"):
        raise InputError(f"{path} ends within its section {opened}, so it is cut short. Copy it again.")
    yield from [block] if block else []


def _stripped(cells: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(str.strip, cells))


def _has_digit(cells: Any) -> Bools:
    codes, kinds = pd.factorize(cells)
    return np.array([bool(_DIGIT.search(kind)) for kind in kinds], bool)[codes]
