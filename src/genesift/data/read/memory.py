"""Tables that are in memory already. They are read like their files, but their numbers never become text."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genesift.data import limits
from genesift.data.read.cells import parse_rows
from genesift.data.read.long.pivot import pivoted
from genesift.data.read.long.table import LongTable, categorical, named, producer_of
from genesift.data.read.matrix import Matrix
from genesift.data.read.measures import Choice, choose_measure, may_have_measures
from genesift.data.read.request import Request
from genesift.data.read.sheet import Columns, Sheet
from genesift.data.read.table import Table, text_columns
from genesift.errors import InputError

# What messages call them, in place of a file's name.
EXPRESSION, SAMPLES = Path("the expression table"), Path("the sample table")

_is_number = np.frompyfunc(lambda cell: isinstance(cell, Real) and not isinstance(cell, bool), 1, 1)


def table_of(frame: pd.DataFrame, path: Path, request: Request) -> Matrix | Table:
    """The index comes first, as in a saved file, unless it only counts rows that have names of their own."""
    if frame.empty or frame.columns.nlevels > 1:
        raise InputError(f"{path} needs rows of values under one row of column names.")
    limits.check_values(path, frame.size)
    if long := _long_table(frame, path):
        return pivoted(path, [long], request)
    frame, choice = _one_measure(frame, path, request)
    is_numeric = [kind.kind in "fiu" for kind in frame.dtypes]
    index = _index_columns(frame) if all(is_numeric) or not has_default_index(frame) else []
    header = [name for name, _ in index] + as_text(frame.columns)
    table = Table(path, header, np.empty((len(frame), len(header))))
    if choice:
        table.scale, table.findings = choice.scale, choice.findings

    numeric, others = np.flatnonzero(is_numeric), np.flatnonzero(np.logical_not(is_numeric))
    numbers = (frame.iloc[:, numeric] if len(others) else frame).to_numpy(float, na_value=np.nan)
    table.numbers[:, len(index) + numeric if len(others) else slice(len(index), None)] = numbers
    mixed = np.column_stack([*(cells for _, cells in index), frame.iloc[:, others].to_numpy(object)])
    _fill(table, mixed, np.r_[: len(index), len(index) + others])

    for column in text_columns(header, table.wordy_columns, request.fields):
        cells = index[column][1] if column < len(index) else frame.iloc[:, column - len(index)]
        table.text[column] = as_text(cells)
    return table


def sheet_of(samples: Any, path: Path, label: object = None, sides: Collection[list[str]] = ()) -> Sheet:
    """From a DataFrame, or from labels alone. `sides` are the lists that may be the samples' ids."""
    if not isinstance(samples, pd.DataFrame | pd.Series | Mapping):  # they have only their order
        name = str(label or "label")
        return Sheet(path, [(name, as_text(pd.Series(samples)))], label=name, has_ids=False)
    if not isinstance(samples, pd.DataFrame):
        labels = pd.Series(samples)
        samples = labels.to_frame(str(label or "label") if labels.name is None else labels.name)
    columns = [(name, as_text(cells)) for name, cells in _index_columns(samples)]
    own = text_of(samples)
    sheet = Sheet(path, columns + own, label=own[0][0] if len(own) == 1 else None)
    if not has_default_index(samples) or any(set(side) == set(columns[0][1]) for side in sides):
        return sheet
    # Row numbers that fit only some ids would shift the labels: 0, 1, 2 against samples 1, 2, 3.
    if len(own) > 1:
        return replace(sheet, columns=own)
    is_in_order = len(samples) in map(len, sides) or not any(
        set(side) <= set(columns[0][1]) for side in sides
    )
    return replace(sheet, columns=own, has_ids=False) if is_in_order else sheet


def has_default_index(frame: pd.DataFrame) -> bool:
    return frame.index.name is None and frame.index.equals(pd.RangeIndex(len(frame)))


def text_of(frame: pd.DataFrame) -> Columns:
    return [(str(name).strip(), as_text(cells)) for name, cells in frame.items()]


def as_text(cells: Iterable[Any]) -> list[str]:
    array = np.asarray(cells, dtype=object)
    return ["" if gap else str(cell).strip() for cell, gap in zip(array, pd.isna(array), strict=True)]


def _long_table(frame: pd.DataFrame, path: Path) -> LongTable | None:
    header = as_text([*frame.index.names, *frame.columns])
    if not (producer := producer_of(header)):
        return None
    measures = named(header, " ".join(producer.values))
    columns = [*(cells for _, cells in _index_columns(frame)), *(cells.array for _, cells in frame.items())]
    cells = {
        name: own if name in measures and own.dtype.kind in "fiu" else _as_categories(own)
        for name, own in zip(header, columns, strict=True)
        if name
    }
    table = LongTable(path, producer, pd.DataFrame(cells))
    return table if table.is_long else None


def _as_categories(cells: Any) -> pd.Categorical:
    codes, kinds = pd.Series(cells).factorize(use_na_sentinel=False)
    return categorical(np.array(as_text(kinds), object))[codes]


def _one_measure(frame: pd.DataFrame, path: Path, request: Request) -> tuple[pd.DataFrame, Choice | None]:
    """The frame with one column for each sample."""
    head, n_index = frame.head(), int(not has_default_index(frame))
    header = [""] * n_index + as_text(frame.columns)
    if not may_have_measures(header, [""] * n_index + as_text(head.iloc[0, :3])):
        return frame, None
    rows = [[""] * n_index + as_text(row) for row in head.to_numpy(object)]
    if not (choice := choose_measure(path, header, rows, request)):
        return frame, None
    kept = frame.iloc[int(choice.n_header_rows) :, [column - n_index for column in choice.columns[n_index:]]]
    return kept.set_axis(choice.header[n_index:], axis=1), choice


def _index_columns(frame: pd.DataFrame) -> list[tuple[str, Any]]:
    names = as_text(frame.index.names)
    return [(name, frame.index.get_level_values(level).to_numpy(object)) for level, name in enumerate(names)]


def _fill(table: Table, cells: Any, columns: Any) -> None:
    """Enter these columns, whose cells may be of any type."""
    is_number = _is_number(cells).astype(bool)
    numbers = np.where(is_number, cells, np.nan).astype(float)
    if not is_number.all():
        parsed, words = parse_rows([[" ".join(cell.split()) for cell in as_text(cells[~is_number])]], ".")
        numbers[~is_number] = parsed[0]
        rows, places = np.nonzero(~is_number)
        rows_of, columns_of = rows.tolist(), columns[places].tolist()
        table.words = {(rows_of[cell], columns_of[cell]): word for (_, cell), word in words.items()}
    table.numbers[:, columns] = numbers
