"""GEO's series matrix files, which describe the samples above a table that may be empty, and its platform tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile, takewhile
from pathlib import Path

from genesift.data.names import folded
from genesift.data.read.files import open_text
from genesift.data.read.matrix import Matrix, genes_in_rows
from genesift.data.read.rows import Row, check_size, delimited, split_header
from genesift.data.read.sheet import Columns, Sheet
from genesift.data.read.table import read_table
from genesift.errors import InputError

# Submitters' prose comes in any encoding, and no id or value depends on it.
_STRAY_BYTES = "replace"
_BEGIN, _END = "!series_matrix_table_begin", "!series_matrix_table_end"
_NEXT_PAIR = re.compile(r"[;,]\s*(?=[^;,:()]+: )")


def is_series_matrix(path: Path) -> bool:
    return _starts_with(path, ("!Series_", "!Sample_"))


def read_series_sheet(path: Path) -> Sheet:
    with open_text(path, errors=_STRAY_BYTES) as lines:
        return _sample_lines(path, lines)


def has_values(path: Path) -> bool:
    with open_text(path, errors=_STRAY_BYTES) as lines:
        _sample_lines(path, lines)
        return len(_first_lines(path, lines)) == 2


def read_series_matrix(path: Path) -> Matrix:
    with open_text(path, errors=_STRAY_BYTES) as lines:
        sheet = _sample_lines(path, lines)
        if len(head := _first_lines(path, lines)) < 2:
            raise InputError(
                f"{path} has an empty expression table, as GEO's RNA-seq series do. Download the series' "
                "count table and give it as `expression`, with this file as `samples`."
            )
        header, rows = split_header(path, delimited(chain(head, _table_lines(path, lines)), "\t"))
        check_size(path, len(header))
        matrix = genes_in_rows(read_table(path, header, rows), id_column=0)
    position = {accession: row for row, accession in enumerate(sheet.column("geo_accession", "samples"))}
    if unknown := [accession for accession in header[1:] if accession not in position]:
        raise InputError(f"{path}: sample '{unknown[0]}' is not in !Sample_geo_accession. Download it again.")
    return replace(matrix, sheet=sheet.take([position.get(sample) for sample in matrix.samples]))


def platform_table(path: Path) -> list[Row]:
    """The header and rows of a platform's .annot or SOFT file; none if the file is of another kind."""
    if not _starts_with(path, ("^Annotation", "^PLATFORM", "^DATABASE")):
        return []
    with open_text(path, errors=_STRAY_BYTES) as lines:
        from_marker = dropwhile(lambda line: not line.startswith("!platform_table_begin"), lines)
        table = takewhile(lambda line: not line.startswith("!platform_table_end"), from_marker)
        rows = [line.rstrip("\n").split("\t") for line in table][1:]
    return [(row + [""] * len(rows[0]))[: len(rows[0])] for row in rows] or [["ID", "symbol"]]


def _starts_with(path: Path, starts: tuple[str, ...]) -> bool:
    with open_text(path, errors=_STRAY_BYTES) as text:
        return text.read(100).lstrip('"\n').startswith(starts)


def _table_lines(path: Path, lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line.lstrip('"').startswith(_END):
            return
        yield line
    raise InputError(f"{path} is cut short: it has no line {_END}. Download it again.")


def _first_lines(path: Path, lines: Iterator[str]) -> list[str]:
    """The table's header and first row, as far as it has them."""
    filled = (line for line in lines if line.strip())
    head = takewhile(lambda line: not line.lstrip('"').startswith(_END), filled)
    return [line for _, line in zip(range(2), head, strict=False)]


def _sample_lines(path: Path, lines: Iterator[str]) -> Sheet:
    """A column for each key of the characteristics, whatever line it is on, and for each line."""
    above_table = "".join(takewhile(lambda line: not line.lstrip('"').startswith(_BEGIN), lines))
    records = re.split(r'\n(?="?!)', above_table)  # a cell may hold a line break
    tagged = [record.partition("\t") for record in records if record.lstrip('"').startswith("!Sample_")]
    rows = [(tag.strip('"').removeprefix("!Sample_"), cells.rstrip("\n")) for tag, _, cells in tagged]
    if not rows:
        raise InputError(f"{path} has no !Sample_ lines. Download the series matrix file again.")
    n_samples = dict(rows).get("geo_accession", rows[0][1]).rstrip("\t").count("\t") + 1

    columns: Columns = []
    repeats: Counter[str] = Counter()
    for name, text in rows:
        if len(cells := _cells(text, n_samples)) == n_samples:
            columns.append((f"{name}.{repeats[name]}" if repeats[name] else name, cells))
        elif name.startswith(("characteristics", "title", "source_name")):
            raise InputError(
                f"{path}: a line !Sample_{name} has {len(cells)} cells for {n_samples} samples, so they cannot "
                "be told apart. Download the file again, or give each sample one cell."
            )
        repeats[name] += 1
    keyed = _characteristics(columns, n_samples)
    keys = {name for name, _ in keyed}
    return Sheet(path, keyed + [column for column in columns if column[0] not in keys])


def _cells(text: str, n_samples: int) -> list[str]:
    """GEO puts quotes around each cell and escapes none within it, so only the tabs can be trusted."""
    cells = text.split("\t")
    while len(cells) > n_samples and not cells[-1]:
        cells.pop()
    if len(cells) > n_samples:  # a cell holds a tab
        cells = re.split(r'(?<=")\t(?=")', "\t".join(cells))
    return [" ".join(re.sub(r'^"(.*)"$', r"\1", cell.strip(), flags=re.DOTALL).split()) for cell in cells]


def _characteristics(lines: Columns, n_samples: int) -> Columns:
    """Keys match whatever their case. A sample's several values for one key are joined by semicolons."""
    columns: dict[str, tuple[str, list[list[str]]]] = {}
    for name, cells in lines:
        for sample, cell in enumerate(cells if name.startswith("characteristics") else ()):
            for key, colon, value in (pair.partition(":") for pair in _NEXT_PAIR.split(cell)):
                key = key.strip() + (" (ch2)" if "ch2" in name else "")
                if colon and value.strip():
                    if folded(key) not in columns:
                        columns[folded(key)] = key, [[] for _ in range(n_samples)]
                    columns[folded(key)][1][sample].append(value.strip())
    return [(key, [";".join(dict.fromkeys(own)) for own in values]) for key, values in columns.values()]
