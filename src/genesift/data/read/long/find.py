"""Finding the long tables among all else that a file holds."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from genesift.data import limits
from genesift.data.read.files import open_text
from genesift.data.read.layouts import supplied_header
from genesift.data.read.long.blocks import SECTION, blocks, could_be_header, header_of
from genesift.data.read.long.frames import as_long, has_corner
from genesift.data.read.long.producers import WELL
from genesift.data.read.long.table import WIDEST, LongTable, named, producer_of
from genesift.data.read.request import Request
from genesift.data.read.rows import DELIMITERS, Row, check_size, delimited
from genesift.data.read.workbook import Workbook
from genesift.errors import InputError

_HEAD = 300  # the lines within which a table starts, unless its file has sections
_TOP = 10  # lines that are tried whatever they hold: Olink's ids, or a first well that has no header
_FIRST_CHARACTERS = 3_000  # of a line: all of a long table's header, and the start of a wide one's


def tables_in_text(path: Path) -> list[LongTable]:
    """Instruments write characters such as ° in old encodings. That is harmless outside the names."""
    if not (delimiter := _delimiter(path)):
        return []
    check_size(path, limits.LONG_ROW_VALUES)
    with open_text(path, errors="replace") as lines:
        return _tables(path, delimited(lines, delimiter))


def tables_in_workbook(workbook: Workbook, request: Request) -> list[LongTable]:
    """Those of all worksheets, unless a wide table comes first."""
    found: list[LongTable] = []
    for name in workbook.names if request.worksheet is None else [workbook.named(request.worksheet)]:
        head = list(workbook.rows(name, _HEAD, WIDEST + 1))
        if any(map(_starts_table, head, [[], *head])):
            tables = _tables(workbook.path, workbook.rows(name))
            found += [replace(table, title=table.title if tables[1:] else name) for table in tables]
        elif not found and workbook.is_numeric(name) and not any(named(row[:3], WELL) for row in head):
            break
    if found:
        request.heeded.add("worksheet")
    return found


def _delimiter(path: Path) -> str | None:
    """The one by which a line is the header of a long table. Wide tables are left after a glance."""
    with open_text(path, errors="replace") as lines:
        has_sections, above = False, ""
        for number, line in enumerate(line[:_FIRST_CHARACTERS].rstrip("\n") for line in lines):
            has_sections = has_sections or bool(SECTION.match(line.lstrip('"')))
            if number > _HEAD and not has_sections:
                break
            for delimiter in DELIMITERS if number < _TOP or could_be_header(line) else ():
                rows = (next(csv.reader([text], delimiter=delimiter), []) for text in (line, above))
                if delimiter in line and _starts_table(*rows):
                    return delimiter
            above = line
    return None


def _starts_table(row: Row, above: Row) -> bool:
    row = list(map(str.strip, row[: WIDEST + 1]))
    if has_corner(row) or producer_of(supplied_header(row)):
        return True
    return could_be_header(" ".join(row)) and bool(header_of(row, above))


def _tables(path: Path, rows: Iterator[Row]) -> list[LongTable]:
    head = as_long([list(map(str.strip, row)) for row in islice(rows, _HEAD)], rows)
    first = list(islice(head, 1))
    tables = [block.table(path) for block in blocks(path, map(supplied_header, first), first, head, rows)]
    if tables and all(table.producer.mark and table.cells.empty for table in tables):
        raise InputError(f"{path} has the header of an export, but no results below it. Export them again.")
    return [table for table in tables if table.is_long]
