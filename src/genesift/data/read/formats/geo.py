"""GEO series matrix files: lines that describe the samples, then a table that may be empty."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile
from pathlib import Path

from genesift.data.read.files import open_text
from genesift.data.read.matrix import Matrix, genes_in_rows
from genesift.data.read.rows import check_size, delimited, split_header
from genesift.data.read.sheet import Sheet
from genesift.data.read.table import read_table
from genesift.errors import InputError

# Submitters' prose comes in any encoding, and no id or value depends on it.
_STRAY_BYTES = "replace"


def is_series_matrix(path: Path) -> bool:
    with open_text(path, errors=_STRAY_BYTES) as text:
        return text.read(100).lstrip('"\n').startswith(("!Series_", "!Sample_"))


def read_series_sheet(path: Path) -> Sheet:
    with open_text(path, errors=_STRAY_BYTES) as lines:
        return _sample_lines(path, lines)


def read_series_matrix(path: Path) -> Matrix:
    with open_text(path, errors=_STRAY_BYTES) as lines:
        sheet = _sample_lines(path, lines)
        table_lines = takewhile(lambda line: not line.startswith("!series_matrix_table_end"), lines)
        head = [next(table_lines, ""), next(table_lines, "")]
        if not head[1].strip():
            raise InputError(
                f"{path} has an empty expression table, as GEO's RNA-seq series do. Download the series' "
                "count table and give it as `expression`, with this file as `samples`."
            )
        header, rows = split_header(path, delimited(chain(head, table_lines), "\t"))
        check_size(path, len(header))
        matrix = genes_in_rows(read_table(path, header, rows), id_column=0)
    position = {accession: row for row, accession in enumerate(sheet.column("geo_accession", "samples"))}
    if unknown := [accession for accession in header[1:] if accession not in position]:
        raise InputError(f"{path}: sample '{unknown[0]}' is not in !Sample_geo_accession. Download it again.")
    # The first row of a table's matrix is its id column, which is no sample: any description will do.
    return replace(matrix, sheet=sheet.take([position.get(sample, 0) for sample in matrix.samples]))


def _sample_lines(path: Path, lines: Iterator[str]) -> Sheet:
    """A column for each key of the characteristics, whatever line it is on, and for each other line."""
    above_table = takewhile(lambda line: not line.startswith("!series_matrix_table_begin"), lines)
    rows = [next(delimited([line], "\t")) for line in above_table if line.lstrip('"').startswith("!Sample_")]
    if not rows:
        raise InputError(f"{path} has no !Sample_ lines. Download the series matrix file again.")
    n_samples = len(rows[0]) - 1
    characteristics: dict[str, list[str]] = defaultdict(lambda: [""] * n_samples)
    others: dict[str, list[str]] = {}
    for tag, *cells in rows:
        name = tag.removeprefix("!Sample_")
        cells = [cell.strip() for cell in cells[:n_samples]] + [""] * (n_samples - len(cells))
        others.setdefault(name, cells)
        if name.startswith("characteristics"):
            for sample, cell in enumerate(cells):
                key, colon, value = cell.partition(":")
                if colon:
                    column = characteristics[key.strip() + (" (ch2)" if name.endswith("ch2") else "")]
                    column[sample] = column[sample] or value.strip()
    rest = [(name, cells) for name, cells in others.items() if name not in characteristics]
    return Sheet(path, [*characteristics.items(), *rest])
