"""An expression file's contents with samples in rows, and the ways to get there from a table."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np

from genesift.arrays import Bools, Floats
from genesift.data import names
from genesift.data.findings import Finding
from genesift.data.read.sheet import Columns, Sheet
from genesift.data.read.table import Table
from genesift.errors import InputError
from genesift.scales import Scale

_TILE = 256  # genes copied at a time: a transposed table is read far faster in pieces that fit the cache


@dataclass(frozen=True)
class Matrix:
    """Keeps the rows and columns that are not samples or genes, so that values are copied only once."""

    path: Path
    cells: Floats
    samples: list[str]
    genes: list[str]
    sheet: Sheet  # what the file itself says about the samples
    about_genes: Columns = field(default_factory=list)  # what the file says about the genes
    scale: Scale | None = None  # if the file says what its values are
    gaps_are_low: bool = False  # whether a value is missing because there was too little to detect
    has_ids: bool = True  # if not, the samples were numbered
    words: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column of `cells`
    not_samples: frozenset[int] = frozenset()
    not_genes: frozenset[int] = frozenset()
    findings: list[Finding] = field(default_factory=list)  # of its reading

    def noting(self, finding: Finding, **changes: Any) -> Self:
        """With these changes, and the finding that tells of them."""
        return replace(self, findings=[*self.findings, finding], **changes)

    def sample_rows(self) -> list[int]:
        return [row for row in range(len(self.samples)) if row not in self.not_samples]

    def gene_columns(self) -> list[int]:
        return [column for column, gene in enumerate(self.genes) if gene and column not in self.not_genes]

    def values(self, rows: list[int], columns: list[int], needed: Bools | None = None) -> Floats:
        """These cells as a new array. Text and infinity are errors, or missing in a column that is not `needed`."""
        needed = np.ones(len(columns), bool) if needed is None else needed
        wanted_rows, wanted_columns = set(rows), set(compress(columns, needed))
        for (row, column), word in self.words.items():
            if row in wanted_rows and column in wanted_columns:
                raise InputError(
                    f"{self._place(row, column)} is '{word[:40]}', which is not a plain number. "
                    "Correct it, or leave the cell empty if the value is missing."
                )
        values, row_indices = np.empty((len(rows), len(columns))), np.array(rows)
        for start in range(0, len(columns), _TILE):
            values[:, start : start + _TILE] = self.cells[:, columns[start : start + _TILE]][row_indices]
        for row, profile in zip(rows, values, strict=True):
            infinite = np.isinf(profile)
            profile[infinite] = np.nan
            if (infinite := infinite & needed).any():
                raise InputError(
                    f"{self._place(row, columns[infinite.argmax()])} is infinite. If that is the log of 0, "
                    "give the values from before the log; otherwise leave the cell empty."
                )
        return values

    def _place(self, row: int, column: int) -> str:
        return f"{self.path}: the value of gene '{self.genes[column]}' in sample '{self.samples[row]}'"


def are_whole(values: Floats) -> bool:
    """As counts are, where they are not missing."""
    return not ((values < 0) | (abs(values - np.rint(values)) > 0)).any()


def samples_in_rows(table: Table, id_column: int | None, fields: Collection[str] = ()) -> Matrix:
    """`fields` names the columns that the config uses as label, group or batch."""
    wanted = set(map(names.folded, fields))
    described = table.wordy_columns | {
        column
        for column in table.text
        if column == id_column
        or names.folded(table.header[column]) in wanted
        or names.DESCRIBES_SAMPLES.fullmatch(table.header[column])
    }
    if _first_column_is_ids(table):
        described.add(0)
    sheet = Sheet(table.path, [(table.header[c], cells) for c, cells in table.text.items() if c in described])
    samples = names.numbered_samples(len(table.numbers)) if id_column is None else table.text[id_column]
    return Matrix(
        table.path,
        table.numbers,
        samples,
        genes=["" if column == id_column else name for column, name in enumerate(table.header)],
        sheet=sheet,
        has_ids=id_column is not None,
        words=table.words,
        not_samples=frozenset(row for row, name in enumerate(samples) if names.TOTAL.fullmatch(name)),
        not_genes=frozenset(described),
        findings=table.findings,
    )


def genes_in_rows(table: Table, id_column: int, fields: Collection[str] = ()) -> Matrix:
    """`fields` names the rows that the config uses as label, group or batch."""
    wanted, genes = set(map(names.folded, fields)), _gene_ids(table, id_column)
    everything = list(range(len(table.header)))
    not_samples = table.wordy_columns | {
        column
        for column, name in enumerate(table.header)
        if column == id_column or not name or names.ABOUT_GENES.fullmatch(name) or names.INDEX.fullmatch(name)
    }
    described = table.wordy_rows([column for column in everything if column not in not_samples]) | {
        row
        for row, name in enumerate(genes)
        if (wanted and names.folded(name) in wanted) or names.DESCRIBES_SAMPLES.fullmatch(name)
    }
    return Matrix(
        table.path,
        table.numbers.T,
        samples=["" if column == id_column else name for column, name in enumerate(table.header)],
        genes=genes,
        sheet=Sheet(table.path, [(genes[row], table.row_text(row, everything)) for row in sorted(described)]),
        about_genes=[(table.header[c], cells) for c, cells in table.text.items() if c in not_samples],
        scale=table.scale,
        words={(column, row): word for (row, column), word in table.words.items()},
        not_samples=frozenset(not_samples),
        not_genes=frozenset(described),
        findings=table.findings,
    )


def _gene_ids(table: Table, id_column: int) -> list[str]:
    """A gene that has no symbol, in a column of symbols, goes by its id in another column."""
    genes = table.text[id_column]
    for column, cells in table.text.items() if names.SYMBOL.fullmatch(table.header[id_column]) else ():
        if names.ENTREZ.fullmatch(table.header[column]) or names.GENE_ID.fullmatch(table.header[column]):
            genes = [gene or cell for gene, cell in zip(genes, cells, strict=True)]
    return genes


def gene_id_column(table: Table, samples: Collection[str] = ()) -> int:
    """The column of gene ids, in a table whose other columns include `samples`."""
    wordy = table.wordy_columns
    candidates = [
        column
        for column, cells in table.text.items()
        if table.header[column] not in samples
        and (column == 0 or column in wordy or names.GENE_ID.fullmatch(table.header[column]))
    ]
    if not candidates:
        raise InputError(f"{table.path} has no column of gene ids. Add one as its first column.")

    def unfitness(column: int) -> tuple[bool, ...]:
        cells, name = table.text[column], table.header[column]
        is_named = not name or bool(names.GENE_ID.fullmatch(name))
        is_unlike_ids = 2 * len(set(cells)) < len(cells) or (
            not is_named and bool(names.ABOUT_GENES.fullmatch(name))
        )
        is_of_proteins = bool(names.PROTEIN_ID.fullmatch(name)) and all(cells)  # a group may have no gene
        is_index = names.is_saved_index(name, cells)
        return names.is_row_count(cells), is_unlike_ids, not is_of_proteins, is_index, not is_named

    return min(candidates, key=unfitness)


def sample_id_column(table: Table, fields: Collection[str] = ()) -> int | None:
    """The column of sample ids, if there is one, in a table with samples in rows."""
    wanted, wordy = set(map(names.folded, fields)), table.wordy_columns
    columns = [column for column in table.text if names.folded(table.header[column]) not in wanted]
    named = [column for column in columns if names.SAMPLE_ID.fullmatch(table.header[column])]
    distinct = [
        column
        for column in columns
        if column in wordy
        and 2 * len(set(table.text[column])) > len(table.numbers)
        and not names.DESCRIBES_SAMPLES.fullmatch(table.header[column])
    ]
    distinct += [
        column
        for column in columns
        if names.PATIENT.fullmatch(table.header[column])
        and len(set(table.text[column])) == len(table.numbers)
    ]
    if 0 in columns and 0 not in wordy and _first_column_is_ids(table):
        distinct.insert(len(distinct) if names.is_saved_index(table.header[0], table.text[0]) else 0, 0)
    return next(iter(named + distinct), None)


def _first_column_is_ids(table: Table) -> bool:
    """Whether a numeric first column is no gene: unnamed, rising, or whole numbers beside fractions."""
    cells, first = table.text[0], table.numbers[:, 0]
    if not table.header[0]:
        return True
    if len(cells) < 6 or len(set(cells)) < len(cells) or not all(map(str.isdigit, cells)):
        return False
    others = table.numbers[:, 1:20]
    return bool((np.diff(first) > 0).all() or np.mean(others % 1 > 0) > 0.5)
