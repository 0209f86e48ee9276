"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from genesift.data import limits
from genesift.data.read.files import reading
from genesift.errors import InputError

WORKBOOKS = (".xlsx", ".xlsm")


def worksheet_rows(path: Path, position: int) -> Iterator[list[str]]:
    """The rows of the first or second visible worksheet that holds a table, and not just notes."""
    import openpyxl  # slow to import, and most inputs are text

    with reading(path), path.open("rb") as file:
        limits.check_bytes(path, limits.MAX_WORKBOOK_BYTES, "Save it as CSV.")
        try:
            with warnings.catch_warnings(action="ignore"):
                workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
            tables = list(islice(filter(_holds_table, workbook.worksheets), position + 1))
            if position < len(tables):
                yield from _rows(tables[position])
                return
        except (KeyError, ValueError, SyntaxError) as error:
            raise InputError(
                f"{path} is not a whole Excel workbook. Save it as .xlsx or CSV again."
            ) from error
    fix = "Put the sample sheet on the worksheet after the values." if position else "Export it again."
    raise InputError(f"{path} has no {'second ' if position else ''}worksheet with a table. {fix}")


def _holds_table(worksheet: Any) -> bool:
    wide_rows = (row for row in islice(_rows(worksheet), 40) if sum(map(bool, row)) > 1)
    return worksheet.sheet_state == "visible" and len(list(islice(wide_rows, 2))) == 2


def _rows(worksheet: Any) -> Iterator[list[str]]:
    worksheet.reset_dimensions()  # some programs record a wrong size
    for cells in worksheet.iter_rows(values_only=True):
        yield ["" if cell is None else str(cell) for cell in cells]
