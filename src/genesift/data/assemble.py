"""From the files that a config entry names to a data set. Related samples and batches are found later."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from genesift.data import limits
from genesift.data.audit.genes import audit_genes, find_genes
from genesift.data.audit.labels import choose_classes, label_column, tidy_labels
from genesift.data.audit.scale import settle_scale
from genesift.data.catalog.download import checksum
from genesift.data.catalog.entries import (
    DEFAULT_ANNOTATIONS,
    Entry,
    annotation_file,
    dataset_files,
    with_catalog_keys,
)
from genesift.data.catalog.symbols import find_symbols
from genesift.data.dataset import UNLABELLED, Dataset, gene_table
from genesift.data.findings import Finding, note, warning
from genesift.data.names import made_unique
from genesift.data.read.joined import Joined, read_joined
from genesift.data.read.profiles import read_labels, read_profiles
from genesift.errors import InputError
from genesift.wording import some


@dataclass(frozen=True)
class Expected:
    """What a model knows of the samples that it is given."""

    genes: Sequence[str]
    symbols: Sequence[str]
    scale: str


def read_labelled(
    entry: Entry, findings: list[Finding], guess_scale: bool = False, is_part: bool = False
) -> Dataset:
    """The samples that have values and one of the entry's classes. One cohort of several, `is_part`, may lack some.

    Without `scale`, values that leave a doubt are an error, or with `guess_scale` a warning.
    """
    files = [path for path in dataset_files(entry) if path not in map(annotation_file, DEFAULT_ANNOTATIONS)]
    entry = with_catalog_keys(entry)
    # A download is hashed before it is read. A user's file is hashed after, as it may be oversized.
    checksums = {path: checksum(path) for path in files if "expression" not in entry}
    if "caveat" in entry:
        findings.append(note("source", entry["caveat"]))

    joined, labels, classes = _labelled(read_joined(entry, findings), entry, findings, is_part)
    path = joined.matrix.path
    limits.check_samples(path, len(labels))
    columns = find_genes(joined, labels, findings)
    values = joined.matrix.values(joined.rows, columns)
    genes = [joined.matrix.genes[column] for column in columns]
    in_file = joined.matrix.symbols and [joined.matrix.symbols[column] for column in columns]
    joined = joined.without_values()

    scale = settle_scale(values, entry, path, guess_scale, findings)
    audit_genes(genes, values, findings)
    symbols = find_symbols(genes, in_file, entry.get("annotation"), findings)
    is_split = len(entry.get("files", ())) > 1 and "published set" in joined.sheet
    return Dataset(
        name=entry["name"],
        values=values,
        sheet=joined.sheet.frame(joined.samples),
        annotation=gene_table(made_unique(genes), symbols, written=genes),
        scale=scale,
        classes=classes,
        y=np.array([classes.index(label) for label in labels]),
        groups=np.arange(len(labels)),
        floor=entry.get("floor"),
        is_test=np.array(joined.sheet.column("published set")) == "test" if is_split else None,
        checksums={_short_name(path, files): checksums.get(path) or checksum(path) for path in files},
    )


def read_new(entry: Entry, expected: Expected, findings: list[Finding]) -> Dataset:
    """Every sample of a file for a model, failed ones too, with whatever labels and sheet there are.

    The scale is the entry's, or else the model's; it is not checked here.
    """
    profiles = read_profiles(entry["expression"], list(expected.genes))
    labels: list[str | None] = [None] * len(profiles.samples)
    if "samples" in entry or "label" in entry:
        labels = read_labels(entry, profiles.samples)
    classes = sorted({label for label in labels if label})
    written = [gene.partition("#")[0] if gene in profiles.repeated else gene for gene in profiles.genes]
    symbols = find_symbols(written, None, entry.get("annotation"), findings)
    return Dataset(
        name=entry["name"],
        values=profiles.values,
        sheet=pd.DataFrame(index=profiles.samples),
        annotation=gene_table(profiles.genes, symbols, written=written),
        scale=entry.get("scale", expected.scale),
        classes=classes,
        y=np.array([classes.index(label) if label else UNLABELLED for label in labels]),
        groups=np.arange(len(labels)),
    )


def _labelled(
    joined: Joined, entry: Entry, findings: list[Finding], is_part: bool
) -> tuple[Joined, list[str], list[str]]:
    """The samples that have values and one of the study's classes, their labels, and the classes."""
    joined = _with_values(joined, findings)
    column = label_column(joined.sheet, entry.get("label"))
    cells = [entry.get("rename", {}).get(cell, cell) for cell in joined.sheet.column(column)]
    if "label" not in entry and "expression" in entry and joined.sheet.has_ids:
        findings.append(note("label", f"Took the classes from '{column}'; set `label` to change that."))
    labels = tidy_labels(cells, findings)
    if unlabelled := [sample for sample, label in zip(joined.samples, labels, strict=True) if label is None]:
        findings.append(
            warning("unlabelled", f"Left out, as they have no '{column}': {some(unlabelled, 20)}.")
        )
    classes = choose_classes(labels, entry, joined.sheet.path, findings, is_part)
    kept = {position: label for position, label in enumerate(labels) if label and label in classes}
    return joined.take(list(kept)), list(kept.values()), classes


def _with_values(joined: Joined, findings: list[Finding]) -> Joined:
    """Without the samples whose every value is missing or zero: failed assays, which cannot be normalised."""
    matrix = joined.matrix
    with_words = {row for row, column in matrix.words if column not in matrix.not_genes}  # an error, later
    is_gene = np.isin(np.arange(len(matrix.genes)), matrix.gene_columns())
    has_signal = np.logical_or.reduce((matrix.cells > 0) | (matrix.cells < 0), axis=1, where=is_gene)
    is_patchy = 2 * np.isnan(matrix.cells).sum(axis=1, where=is_gene) > is_gene.sum()
    kept = [position for position, row in enumerate(joined.rows) if has_signal[row] or row in with_words]
    empty = [matrix.samples[row] for row in joined.rows if not (has_signal[row] or row in with_words)]
    patchy = [matrix.samples[row] for row in joined.rows if has_signal[row] and is_patchy[row]]
    if not kept:
        raise InputError(f"{matrix.path} holds no expression values. Give a table of numbers.")
    if empty:
        findings.append(
            warning("empty_samples", f"Left out, as all their values are missing or 0: {some(empty, 20)}.")
        )
    if patchy:
        findings.append(
            warning(
                "patchy_samples", f"Kept, though over half of their values are missing: {some(patchy, 20)}."
            )
        )
    return joined.take(kept)


def _short_name(path: Path, files: list[Path]) -> str:
    return path.name if sum(other.name == path.name for other in files) == 1 else str(path)
