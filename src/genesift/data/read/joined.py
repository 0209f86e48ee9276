"""Finding the samples in an expression file, and lining their descriptions up with them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from genesift.data import names
from genesift.data.catalog.entries import Entry, catalog_file
from genesift.data.findings import Finding, note, warning
from genesift.data.read.formats.arff import read_arff
from genesift.data.read.formats.published import READERS
from genesift.data.read.join import best_join, check_join, check_same_number, check_unique
from genesift.data.read.matrix import Matrix, gene_id_column, genes_in_rows, sample_id_column, samples_in_rows
from genesift.data.read.readers import read_expression, read_sheet
from genesift.data.read.sheet import Sheet
from genesift.data.read.table import Table
from genesift.errors import InputError
from genesift.wording import counted, nearest, some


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


def read_joined(entry: Entry, findings: list[Finding]) -> Joined:
    """`entry` has `expression`, or a catalog record's `files`."""
    path = Path(entry["expression"]) if "expression" in entry else catalog_file(entry["files"][0])
    sheet = read_sheet(Path(entry["samples"]), path) if "samples" in entry else None
    fields = [str(entry[key]) for key in ("label", "group", "batch") if key in entry]
    # A name that the sheet has may also be a gene's, as when the label is TP53's mutation status.
    fields = [name for name in fields if sheet is None or name not in sheet]
    source = read_expression(path, fields) if "expression" in entry else _read_published(entry, fields)

    if sheet is None:
        matrix = (
            _oriented_by_label(source, entry.get("label"), fields) if isinstance(source, Table) else source
        )
        joined = Joined(matrix, matrix.sample_rows(), matrix.sheet.take(matrix.sample_rows()))
    elif sheet.has_ids:
        matrix = _oriented_by_ids(source, sheet, fields) if isinstance(source, Table) else source
        joined = _joined(matrix, sheet, findings)
    else:
        matrix = _oriented_by_count(source, sheet, fields) if isinstance(source, Table) else source
        check_same_number(len(matrix.sample_rows()), path, sheet)
        joined = Joined(
            matrix, matrix.sample_rows(), sheet.extended_by(matrix.sheet.take(matrix.sample_rows()))
        )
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


def _read_published(record: Entry, fields: list[str]) -> Matrix | Table:
    paths = [catalog_file(name) for name in record["files"]]
    if "reader" in record:
        return READERS[record["reader"]](paths[0])
    if "member" in record:
        return read_arff(paths[0], fields, record["member"])
    if len(paths) == 1:
        return read_expression(paths[0], fields)
    # A published training set and test set, with the same attributes.
    train, test = (read_arff(path, fields) for path in paths)
    cells = np.vstack([train.cells, test.cells])
    columns = [(name, labels + test.sheet.column(name)) for name, labels in train.sheet.columns]
    columns.append(("published set", ["train"] * len(train.samples) + ["test"] * len(test.samples)))
    sheet = replace(train.sheet, columns=columns)
    return replace(train, cells=cells, samples=names.numbered_samples(len(cells)), sheet=sheet)


def _oriented_by_label(table: Table, label: object, fields: list[str]) -> Matrix:
    """The label is a column if samples are in rows, and a row if genes are."""

    def is_label(name: str) -> bool:
        return (
            bool(names.LABEL.fullmatch(name)) if label is None else names.folded(name) == names.folded(label)
        )

    if any(map(is_label, table.header)):
        return samples_in_rows(table, sample_id_column(table, fields), fields)
    if any(map(is_label, table.text[0])):
        return genes_in_rows(table, 0, fields)
    elsewhere = "If the labels are in another file, give it as `samples`."
    if label is None:
        raise InputError(f"Name the column of {table.path} that holds the classes as `label`. {elsewhere}")
    described = [table.header[column] for column in sorted(table.wordy_columns)]
    described += [table.text[0][row] for row in sorted(table.wordy_rows(list(range(1, len(table.header)))))]
    offer = nearest(str(label), described, also=table.header)
    raise InputError(f"{table.path} has no column or row '{label}' for `label`. {offer} {elsewhere}")


def _oriented_by_ids(table: Table, sheet: Sheet, fields: Collection[str]) -> Matrix:
    """The sample ids are in the header or in a column, whichever matches the sheet better."""
    across = best_join(table.header, sheet)
    by_header = [table.header[column] for column in across.rows]
    if across.strength > len(across.ids) ** 2 / len(
        table.numbers
    ):  # no column of so many rows could do better
        return genes_in_rows(table, gene_id_column(table, by_header), fields)
    # Of numeric columns only the likeliest is tried: a row count would join by position.
    columns = [sample_id_column(table, fields) or 0, *sorted(table.wordy_columns & set(table.text))[:10]]
    if not names.is_row_count(table.text[0]):
        columns.append(0)
    down = {column: best_join(table.text[column], sheet) for column in dict.fromkeys(columns)}
    if names.is_saved_index(table.header[0], table.text[0]) and any(down[c].rows for c in down if c != 0):
        down.pop(0, None)
    id_column = max(down, key=lambda column: down[column].strength)
    if across.strength > down[id_column].strength:
        return genes_in_rows(table, gene_id_column(table, by_header), fields)
    if down[id_column].rows:
        return samples_in_rows(table, id_column, fields)
    raise InputError(
        f"{table.path} and {sheet.path} have no sample ids in common: the first has columns "
        f"{some(table.header[1:], 3)} and rows {some(table.text[0], 3)}, and the second has "
        f"{some(across.ids, 3)}. Give the samples the same ids in both."
    )


def _oriented_by_count(table: Table, sheet: Sheet, fields: Collection[str]) -> Matrix:
    by_column = genes_in_rows(table, gene_id_column(table), fields)
    n_labels = len(sheet.columns[0][1])
    if len(by_column.sample_rows()) != n_labels == len(table.numbers):
        return samples_in_rows(table, sample_id_column(table, fields), fields)
    return by_column


def _joined(matrix: Matrix, sheet: Sheet, findings: list[Finding]) -> Joined:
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
        findings.append(
            warning("unmatched", f"Left out, as {sheet.path.name} does not list them: {some(extra, 20)}.")
        )
    if absent := [cell for row, cell in enumerate(join.ids) if cell and row not in described]:
        findings.append(
            warning(
                "unmatched", f"Left out, as {matrix.path.name} has no values for them: {some(absent, 20)}."
            )
        )
    return Joined(matrix, rows, sheet.take(list(join.rows.values())).extended_by(matrix.sheet.take(rows)))
