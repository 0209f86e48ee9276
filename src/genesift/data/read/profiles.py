"""New samples for a fitted model, and their labels where it is to be scored."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from genesift.arrays import Bools, Floats
from genesift.data.audit.labels import label_column, tidy_labels
from genesift.data.catalog.entries import Entry
from genesift.data.names import made_unique
from genesift.data.read.join import best_join, check_join, check_same_number, check_unique
from genesift.data.read.joined import read_joined
from genesift.data.read.matrix import Matrix, genes_in_rows, sample_id_column, samples_in_rows
from genesift.data.read.readers import read_expression, read_sheet
from genesift.data.read.request import Request
from genesift.data.read.table import Table
from genesift.errors import InputError
from genesift.wording import some


@dataclass(frozen=True)
class Profiles:
    values: Floats  # (samples, genes), on the file's own scale; NaN where missing
    samples: list[str]
    genes: list[str]  # the file's, in its order, made unique as in training
    repeated: frozenset[str] = frozenset()  # those of `genes` that only their order in the file tells apart

    @property
    def is_empty(self) -> Bools:
        """Which samples have only missing values and zeros."""
        return np.array([not (np.abs(row) > 0).any() for row in self.values])


def read_profiles(path: str | Path, known_genes: list[str]) -> Profiles:
    """The samples of an expression file. The model's genes tell which way round it lies."""
    path, known = Path(path), set(known_genes)
    source = read_expression(path, Request())
    matrix = _oriented(source, known) if isinstance(source, Table) else source
    # Text under one of the model's genes is a faulty value, not a description.
    columns = sorted({*matrix.gene_columns(), *(c for c in matrix.not_genes if matrix.genes[c] in known)})
    genes, rows = [matrix.genes[column] for column in columns], matrix.sample_rows()
    if known.isdisjoint(genes):
        raise InputError(
            f"{path} has none of the model's genes, such as {some(known_genes, 3)}. "
            "Give the genes the ids that they had in training."
        )
    if not rows:
        raise InputError(f"{path} has no sample with numeric values. Give a table of plain numbers.")
    samples = [matrix.samples[row] for row in rows]
    check_unique(samples, path)
    matrix.values(
        rows, [column for column in columns if matrix.genes[column] in known]
    )  # other faults are harmless
    values, unique, uses = matrix.cells[np.ix_(rows, columns)], made_unique(genes), Counter(genes)
    values[np.isinf(values)] = np.nan
    repeated = frozenset(name for name, gene in zip(unique, genes, strict=True) if uses[gene] > 1)
    return Profiles(values, samples, unique, repeated)


def read_labels(entry: Entry, samples: list[str]) -> list[str | None]:
    """The labels of all the samples that `read_profiles` found in a validation entry; None where unknown."""
    path = Path(entry["expression"])
    if "samples" not in entry:
        joined = read_joined(entry, [])
        sheet, position_of = joined.sheet, {sample: row for row, sample in enumerate(joined.samples)}
        # Both readings are of one file, so equal numbers of samples are the same samples.
        in_order = len(joined.rows) == len(samples)
        rows = [row if in_order else position_of.get(sample) for row, sample in enumerate(samples)]
    elif (sheet := read_sheet(Path(entry["samples"]), entry, [])).has_ids:
        join = best_join(samples, sheet)
        check_join(join, samples, path, sheet)
        rows = [join.rows.get(position) for position in range(len(samples))]
    else:
        check_same_number(len(samples), path, sheet)
        rows = list(range(len(samples)))
    labels = tidy_labels(sheet.column(label_column(sheet, entry.get("label"))), [])
    return [None if row is None else labels[row] for row in rows]


def _oriented(table: Table, known: set[str]) -> Matrix:
    n_known = {column: len(known.intersection(cells)) for column, cells in table.text.items()}
    id_column = max(n_known, key=n_known.__getitem__)
    if len(known.intersection(table.header)) > n_known[id_column]:
        return samples_in_rows(table, sample_id_column(table, fields=known))
    if table.header[id_column] in known:
        raise InputError(
            f"{table.path} starts with a gene, not a header. Add a first row that names the samples."
        )
    return genes_in_rows(table, id_column)
