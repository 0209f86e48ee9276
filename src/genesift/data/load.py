"""From a config entry to an audited data set."""

from collections import Counter
from pathlib import Path

import numpy as np

from genesift.arrays import Floats
from genesift.data import limits
from genesift.data.batches import check_batch
from genesift.data.catalog import DEFAULT_ANNOTATIONS, Entry, annotation_file, dataset_files, published
from genesift.data.cohort import Cohort, read_cohort
from genesift.data.dataset import Dataset
from genesift.data.download import checksum
from genesift.data.findings import Finding, note, warning
from genesift.data.genes import audit_genes, find_genes
from genesift.data.groups import check_groups, find_groups
from genesift.data.labels import choose_classes, label_column, tidy_labels
from genesift.data.names import made_unique
from genesift.data.scale import check_scale, describe_values, evident_scale, propose_scale
from genesift.data.symbols import find_symbols
from genesift.data.wording import counted, some
from genesift.errors import InputError


def load_dataset(entry: Entry, n_folds: int, guess_scale: bool = False) -> tuple[Dataset, list[Finding]]:
    """Read and audit one item of the config's `datasets`.

    Without `scale`, values that leave a doubt are an error, or with `guess_scale` a warning.
    """
    files = [path for path in dataset_files(entry) if path not in map(annotation_file, DEFAULT_ANNOTATIONS)]
    entry = _with_catalog_keys(entry)
    # A download is hashed before it is read. A user's file is hashed after, as it may be oversized.
    checksums = {path: checksum(path) for path in files if "expression" not in entry}
    findings = [note("source", entry["caveat"])] if "caveat" in entry else []

    cohort, labels, classes = _labelled(read_cohort(entry, findings), entry, findings)
    path = cohort.matrix.path
    limits.check_samples(path, len(labels))
    columns = find_genes(cohort, labels, findings)
    values = cohort.matrix.values(cohort.rows, columns)
    genes = [cohort.matrix.genes[column] for column in columns]
    in_file = cohort.matrix.symbols and [cohort.matrix.symbols[column] for column in columns]
    cohort = cohort.without_values()

    y = np.array([classes.index(label) for label in labels])
    scale = _scale(values, entry, cohort, guess_scale, findings)
    audit_genes(genes, values, findings)
    groups = find_groups(cohort, values, labels, entry, findings)
    check_groups(groups, y, classes, n_folds, path, findings)
    check_batch(cohort.sheet, y, entry, findings)
    dataset = Dataset(
        name=entry["name"],
        values=values,
        samples=cohort.samples,
        genes=made_unique(genes),
        symbols=find_symbols(genes, in_file, entry.get("annotation"), findings),
        classes=classes,
        y=y,
        groups=groups,
        scale=scale,
        floor=entry.get("floor"),
        is_test=np.array(cohort.sheet.column("published set")) == "test"
        if len(entry.get("files", ())) > 1
        else None,
        checksums={_short_name(path, files): checksums.get(path) or checksum(path) for path in files},
    )
    return dataset, [_overview(dataset), *findings]


def _with_catalog_keys(entry: Entry) -> Entry:
    record = dict(published(entry) or {})
    record.pop("samples", None)  # there it is a count, not a file
    # The catalog's positive class yields to `classes` and `label`, where a user's would be an error.
    record["usual_positive"] = record.pop("positive", None)
    return record | entry


def _labelled(cohort: Cohort, entry: Entry, findings: list[Finding]) -> tuple[Cohort, list[str], list[str]]:
    """The samples that have values and one of the study's classes, their labels, and the classes."""
    cohort = _with_values(cohort, findings)
    column = label_column(cohort.sheet, entry.get("label"))
    cells = [entry.get("rename", {}).get(cell, cell) for cell in cohort.sheet.column(column)]
    if "label" not in entry and "expression" in entry and cohort.sheet.has_ids:
        findings.append(note("label", f"Took the classes from '{column}'; set `label` to change that."))
    labels = tidy_labels(cells, findings)
    if unlabelled := [sample for sample, label in zip(cohort.samples, labels, strict=True) if label is None]:
        findings.append(
            warning("unlabelled", f"Left out, as they have no '{column}': {some(unlabelled, 20)}.")
        )
    classes = choose_classes(labels, entry, cohort.sheet.path, findings)
    kept = {position: label for position, label in enumerate(labels) if label and label in classes}
    return cohort.take(list(kept)), list(kept.values()), classes


def _with_values(cohort: Cohort, findings: list[Finding]) -> Cohort:
    """Without the samples whose every value is missing or zero: failed assays, which cannot be normalised."""
    matrix = cohort.matrix
    with_words = {row for row, column in matrix.words if column not in matrix.not_genes}  # an error, later
    is_gene = np.isin(np.arange(len(matrix.genes)), matrix.gene_columns())
    has_signal = np.logical_or.reduce((matrix.cells > 0) | (matrix.cells < 0), axis=1, where=is_gene)
    is_patchy = 2 * np.isnan(matrix.cells).sum(axis=1, where=is_gene) > is_gene.sum()
    kept = [position for position, row in enumerate(cohort.rows) if has_signal[row] or row in with_words]
    empty = [matrix.samples[row] for row in cohort.rows if not (has_signal[row] or row in with_words)]
    patchy = [matrix.samples[row] for row in cohort.rows if has_signal[row] and is_patchy[row]]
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
    return cohort.take(kept)


def _scale(values: Floats, entry: Entry, cohort: Cohort, guess: bool, findings: list[Finding]) -> str:
    path = cohort.matrix.path
    if not (np.fmin.reduce(values) < np.fmax.reduce(values)).any():
        raise InputError(f"{path}: no gene differs between the samples. Check that it is the right file.")
    if "scale" in entry:
        scale = entry["scale"]
    elif scale := evident_scale(values):
        findings.append(
            note("scale", f"The file holds {describe_values(values)}, so `scale: {scale}` is used.")
        )
    else:
        scale = propose_scale(values)
        doubt = f"{path} holds {describe_values(values)}, which leaves their scale in doubt."
        if not guess:
            raise InputError(
                f"{doubt} Set `scale` to counts, linear, log or as_is; {scale} is the likeliest."
            )
        findings.append(warning("scale", f"{doubt} `scale: {scale}` is the likeliest: check it."))
    check_scale(values, scale, entry.get("floor"), path)
    return scale


def _short_name(path: Path, files: list[Path]) -> str:
    return path.name if sum(other.name == path.name for other in files) == 1 else str(path)


def _overview(dataset: Dataset) -> Finding:
    sizes = Counter(dataset.y.tolist())
    classes = ", ".join(f"{name} ({sizes[code]})" for code, name in enumerate(dataset.classes))
    shape = f"{counted(len(dataset.samples), 'sample')} and {counted(len(dataset.genes), 'gene')}"
    return note("data", f"{shape}, with scale {dataset.scale}. Classes: {classes}.")
