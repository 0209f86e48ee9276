"""Choosing the reader for a file."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import pandas as pd

from genesift.data.catalog.entries import is_path
from genesift.data.read.files import extension
from genesift.data.read.formats.arff import read_arff
from genesift.data.read.formats.geo import is_series_matrix, read_series_matrix, read_series_sheet
from genesift.data.read.formats.gsea import read_cls, read_gct
from genesift.data.read.formats.h5ad import matrix_of, read_h5ad
from genesift.data.read.formats.xlsx import WORKBOOKS
from genesift.data.read.matrix import Matrix
from genesift.data.read.memory import EXPRESSION, table_of
from genesift.data.read.rows import open_rows
from genesift.data.read.sheet import Sheet
from genesift.data.read.table import Table, read_table
from genesift.errors import InputError


def read_expression(given: Any, fields: Collection[str] = ()) -> Matrix | Table:
    """A table if the format leaves open which way round it lies. `fields` are names that are not genes."""
    if isinstance(given, pd.DataFrame):
        return table_of(given, EXPRESSION, fields)
    if hasattr(given, "obs_names"):
        return matrix_of(given, EXPRESSION)
    if not is_path(given):
        raise InputError(f"`expression` is a {type(given).__name__}. Give a DataFrame, an AnnData or a path.")
    path = Path(given)
    match extension(path):
        case ".h5ad":
            return read_h5ad(path)
        case ".gct":
            return read_gct(path, fields)
        case ".arff":
            return read_arff(path, fields)
    if is_series_matrix(path):
        return read_series_matrix(path)
    with open_rows(path) as (header, rows):
        return read_table(path, header, rows, fields)


def read_sheet(path: Path, expression: Any) -> Sheet:
    """A workbook that holds the expression values too has its sample sheet on the second worksheet."""
    if extension(path) == ".cls":
        return read_cls(path)
    if is_series_matrix(path):
        return read_series_sheet(path)
    worksheet = 1 if is_path(expression) and path == Path(expression) and extension(path) in WORKBOOKS else 0
    with open_rows(path, worksheet, pad=True) as (header, rows):
        columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=True)]
    return Sheet(path, list(zip(header, columns, strict=True)))
