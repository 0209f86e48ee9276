"""A table of numbers and text, before it is known which way round it lies."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import numpy as np

from genesift.arrays import Floats
from genesift.data import limits, names
from genesift.data.findings import Finding
from genesift.data.read.cells import decimal_mark, is_word, parse_rows, stands_for_number
from genesift.data.read.layouts import CONTROL_KINDS
from genesift.data.read.rows import Row
from genesift.errors import InputError
from genesift.scales import Scale

_BLOCK = 200_000  # cells converted at a time, so that the text of a large file is never held whole
_SAMPLE = 20_000  # cells that show the decimal mark
_NAMES_TEXT = names.either(names.DESCRIBES_SAMPLES, names.GENE_ID, names.ENTREZ, names.SYMBOL, *CONTROL_KINDS)


@dataclass
class Table:
    path: Path
    header: Row
    numbers: Floats  # NaN where a cell is missing or holds a word
    words: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column
    text: dict[int, list[str]] = field(default_factory=dict)  # columns that may hold ids or labels
    decimal: str = "."
    scale: Scale | None = None  # if the file says what its values are
    findings: list[Finding] = field(default_factory=list)  # of its reading

    def with_columns(self, columns: list[int], spare: Row) -> "Table":
        """Only these columns, followed by empty ones with the names in `spare`."""
        place = {column: position for position, column in enumerate(columns)}
        numbers = np.empty((len(self.numbers), len(columns) + len(spare)))
        numbers[:, : len(columns)] = self.numbers[:, columns]
        return replace(
            self,
            header=[self.header[column] for column in columns] + spare,
            numbers=numbers,
            words={
                (row, place[column]): word for (row, column), word in self.words.items() if column in place
            },
            text={place[column]: cells for column, cells in self.text.items() if column in place},
        )

    def row_text(self, row: int, columns: list[int]) -> list[str]:
        numbers = ("" if np.isnan(number) else f"{number:.15g}" for number in self.numbers[row, columns])
        return [self.words.get((row, column), text) for column, text in zip(columns, numbers, strict=True)]

    @cached_property
    def wordy_columns(self) -> set[int]:
        """The columns with more words than numbers."""
        counts = Counter(column for (_, column), word in self.words.items() if not stands_for_number(word))
        return {column for column, count in counts.items() if count > _n_numbers(self.numbers[:, column])}

    def wordy_rows(self, columns: list[int]) -> set[int]:
        """The rows with more words than numbers in these columns."""
        within = set(columns)
        counts = Counter(
            row
            for (row, column), word in self.words.items()
            if column in within and not stands_for_number(word)
        )
        return {row for row, count in counts.items() if count > _n_numbers(self.numbers[row, columns])}


def read_table(path: Path, header: Row, rows: Iterator[Row], keep: Collection[str] = ()) -> Table:
    """`keep` names further columns to keep as written, so that a label or patient `007` stays `007`."""
    block_size = max(4, _BLOCK // len(header))
    first = list(islice(rows, block_size))
    glimpse = first[:: max(1, len(first) * len(header) // _SAMPLE)]
    decimal = decimal_mark(path, [cell for row in glimpse for cell in row[1:]])
    table = Table(path, header, np.empty(0), decimal=decimal)
    table.text = {column: [] for column in _glimpsed_text(path, header, glimpse, decimal, keep)}

    def number_rows() -> Iterator[Floats]:
        start = 0
        for block in chain([first], iter(lambda: list(islice(rows, block_size)), [])):
            limits.check_values(path, (start + len(block)) * (len(header) - 1))
            yield from _parse_block(table, block, start, decimal)
            start += len(block)

    table.numbers = np.fromiter(number_rows(), np.dtype((np.float64, (len(header),))))
    return table


def _parse_block(table: Table, block: list[Row], start: int, decimal: str) -> Floats:
    """Note the block's text in the table, and return its numbers."""
    for column, cells in table.text.items():
        for number, row in enumerate(block, start):
            cells.append(row[column].strip())
            if is_word(row[column], decimal):
                table.words[number, column] = cells[-1]
            row[column] = "" if (number, column) in table.words else cells[-1]
    numbers, words = parse_rows(block, decimal)
    table.words.update({(start + row, column): word for (row, column), word in words.items()})
    return numbers


def _glimpsed_text(
    path: Path, header: Row, rows: list[Row], decimal: str, keep: Collection[str]
) -> list[int]:
    n_words = [sum(is_word(cell, decimal) for cell in column) for column in zip(*rows, strict=True)]
    if len(header) > 100 and sum(n_words) > 0.9 * len(rows) * len(header):
        raise InputError(
            f"{path} holds text such as '{rows[-1][len(header) // 2][:40]}' in place of values. "
            "Give a table of plain numbers."
        )
    wordy = {column for column, count in enumerate(n_words) if 2 * count > len(rows)}
    return text_columns(header, wordy, keep)


def text_columns(header: Row, wordy: Collection[int], keep: Collection[str]) -> list[int]:
    """The columns that may hold ids or labels."""
    kept = {"", *map(names.folded, keep)}
    return [
        column
        for column, name in enumerate(header)
        if column in (0, len(header) - 1)
        or column in wordy
        or names.folded(name) in kept
        or _NAMES_TEXT.fullmatch(name)
    ]


def _n_numbers(values: Floats) -> int:
    return int(np.count_nonzero(~np.isnan(values)))
