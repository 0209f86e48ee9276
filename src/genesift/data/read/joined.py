"""Finding the samples in an expression file, and lining their descriptions up with them."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from genesift.data.catalog.entries import Entry, catalog_file, is_path
from genesift.data.findings import Finding, note, warning
from genesift.data.read.formats.arff import read_arff
from genesift.data.read.formats.published import READERS
from genesift.data.read.join import best_join, check_join, check_same_number, check_unique
from genesift.data.read.matrix import Matrix, with_failed_samples
from genesift.data.read.memory import SAMPLES, sheet_of
from genesift.data.read.orientation import KnownGenes, oriented
from genesift.data.read.readers import read_expression, read_sheet
from genesift.data.read.sheet import Sheet
from genesift.data.read.table import Table
from genesift.errors import InputError
from genesift.wording import counted, listed, some


@dataclass(frozen=True)
class Joined:
    matrix: Matrix
    rows: list[int]  # the matrix's rows that are described samples
    sheet: Sheet  # one row for each of `rows`

    @property
    def samples(self) -> list[str]:
        return [self.matrix.samples[row] for row in self.rows]

    def take(self, positions: list[int]) -> "Joined":
        return Joined(
            self.matrix, [self.rows[position] for position in positions], self.sheet.take(positions)
        )

    def without_values(self) -> "Joined":
        """Lets the memory of the file's cells go."""
        return replace(self, matrix=replace(self.matrix, cells=np.empty(0), words={}))


def read_joined(entry: Entry, findings: list[Finding], known: KnownGenes | None = None) -> Joined:
    """`entry` has `expression`, or a catalog record's `files`.

    For a model, whose genes are `known`, the samples that a sheet does not list are kept too.
    """
    given = entry.get("samples")
    sheet = read_sheet(Path(given), entry.get("expression")) if is_path(given) else None
    fields = [str(entry[key]) for key in ("label", "group", "batch", "cohort") if key in entry]
    fields += map(str, entry.get("covariates", ()))
    # A name that the sheet has may also be a gene's, as when the label is TP53's mutation status.
    in_sheet = sheet or (Sheet(SAMPLES) if given is None else sheet_of(given, SAMPLES, entry.get("label")))
    fields = [name for name in fields if name not in in_sheet]
    source = (
        read_expression(entry["expression"], fields)
        if "expression" in entry
        else _read_published(entry, fields)
    )
    if sheet is None and given is not None:
        sheet = sheet_of(given, SAMPLES, entry.get("label"), _sides(source))
    matrix = (
        oriented(source, sheet, entry.get("label"), fields, known) if isinstance(source, Table) else source
    )
    matrix, path = with_failed_samples(matrix), matrix.path

    rows = matrix.sample_rows()
    if sheet is None:
        joined = Joined(matrix, rows, matrix.sheet.take(rows))
    elif sheet.has_ids:
        joined = _joined(matrix, sheet, findings, keep_unlisted=known is not None)
    else:
        check_same_number(len(rows), path, sheet)
        joined = Joined(matrix, rows, sheet.extended_by(matrix.sheet.take(rows)))
        findings.append(
            note("join", f"{sheet.path.name} has no sample ids, so its labels were taken in order.")
        )
    check_unique(joined.samples, path)
    if not matrix.gene_columns():
        raise InputError(f"{path} has no genes with an id and numeric values. Check that it is the matrix.")
    if aside := [
        name for row in sorted(matrix.not_samples - set(joined.rows)) if (name := matrix.samples[row])
    ]:
        findings.append(note("not_samples", f"Set aside, as they are not samples: {some(aside, 20)}."))
    return joined


def _sides(source: Matrix | Table) -> list[list[str]]:
    """The lists that may be the samples' ids."""
    if isinstance(source, Matrix):
        return [[source.samples[row] for row in source.sample_rows()]]
    across = [
        name for column, name in enumerate(source.header) if column and column not in source.wordy_columns
    ]
    return [source.text[0], across]


def _read_published(record: Entry, fields: list[str]) -> Matrix | Table:
    paths = [catalog_file(name) for name in record["files"]]
    if "reader" in record:
        return READERS[record["reader"]](*paths)
    return (
        read_arff(paths[0], fields, record["member"])
        if "member" in record
        else read_expression(paths[0], fields)
    )


def _joined(matrix: Matrix, sheet: Sheet, findings: list[Finding], keep_unlisted: bool) -> Joined:
    join = best_join(matrix.samples, sheet)
    if not matrix.has_ids and not join.rows:
        raise InputError(
            f"{matrix.path} has no sample ids to join {sheet.path} by. Give the labels as a CLS file."
        )
    check_join(join, matrix.samples, matrix.path, sheet)
    rows, described = list(join.rows), set(join.rows.values())
    column = f"column '{join.column}'" if join.column else "the row names"
    message = f"Matched {counted(len(rows), 'sample')} to {column} of {sheet.path.name}."
    if loose := [
        (matrix.samples[i], join.ids[j]) for i, j in join.rows.items() if matrix.samples[i] != join.ids[j]
    ]:
        message += f" The spelling differs for {len(loose)}, such as '{loose[0][0]}' and '{loose[0][1]}'."
    findings.append(note("join", message))
    if extra := [matrix.samples[row] for row in matrix.sample_rows() if row not in join.rows]:
        done = "Without a label" if keep_unlisted else "Left out"
        findings.append(warning("unmatched", f"{done}, as {sheet.path.name} does not list {listed(extra)}."))
    if absent := [cell for row, cell in enumerate(join.ids) if cell and row not in described]:
        findings.append(
            warning("unmatched", f"Left out, as {matrix.path.name} has no values for {listed(absent)}.")
        )
    if keep_unlisted:
        rows = sorted({*rows, *matrix.sample_rows()})
    own = sheet.take([join.rows.get(row) for row in rows])
    return Joined(matrix, rows, own.extended_by(matrix.sheet.take(rows)))
