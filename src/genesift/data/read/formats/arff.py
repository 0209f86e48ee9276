"""Weka's ARFF files. SciPy's reader refuses the repeated attribute names that expression data has."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, takewhile
from pathlib import Path

from genesift.data.read.files import open_text
from genesift.data.read.matrix import Matrix, sample_id_column, samples_in_rows
from genesift.data.read.rows import Row, split_header
from genesift.data.read.table import read_table
from genesift.errors import InputError

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'((?:\\.|[^'])*)'|"([^"]*)"|([^\s{]+))\s*(\S.*)""", re.IGNORECASE)
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_COMMENT = re.compile(rf"({_QUOTED})|%.*")
_VALUE = re.compile(rf"{_QUOTED}|[^\s,]+")
_NUMERIC = ("numeric", "real", "integer")


def read_arff(path: Path, fields: Collection[str] = (), member: str | None = None) -> Matrix:
    with open_text(path, member) as text:
        lines = filter(None, map(_without_comment, text))
        declarations = takewhile(lambda line: line.lower() != "@data", lines)
        attributes = [match for line in declarations if (match := _ATTRIBUTE.match(line))]
        if not attributes:
            raise InputError(f"{path} is not an ARFF file: it has no @attribute lines. Check its extension.")
        header = [re.sub(r"\\(.)", r"\1", match[1] or match[2] or match[3] or "") for match in attributes]
        kinds = [match[4].lower() for match in attributes]
        described = [name for name, kind in zip(header, kinds, strict=True) if not kind.startswith(_NUMERIC)]
        nominal = [name for name, kind in zip(header, kinds, strict=True) if kind.startswith("{")]
        table = read_table(
            path, *split_header(path, chain([header], _rows(path, lines, len(header)))), [*fields, *described]
        )
    matrix = samples_in_rows(table, sample_id_column(table, [*fields, *nominal[-1:]]), [*fields, *described])
    return replace(matrix, sheet=replace(matrix.sheet, label=nominal[-1] if nominal else None))


def _without_comment(line: str) -> str:
    return (_COMMENT.sub(lambda match: match[1] or "", line) if "%" in line else line).strip()


def _rows(path: Path, lines: Iterator[str], width: int) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.startswith("{"):
            raise InputError(f"{path} is a sparse ARFF file. Save it as a dense one, or as CSV.")
        quote = '"' if '"' in line else "'"
        row = next(csv.reader([line], quotechar=quote, escapechar="\\", skipinitialspace=True))
        if len(row) == 1:  # Weka also takes white space between values
            row = [re.sub(r"""^(['"])(.*)\1$""", r"\2", value) for value in _VALUE.findall(line)]
        if len(row) != width:
            raise InputError(
                f"{path}: data row {number} has {len(row)} values for {width} attributes. Mend or remove it."
            )
        yield row
