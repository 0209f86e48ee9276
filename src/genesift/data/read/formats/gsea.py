"""The GCT matrix and CLS label files of GSEA and GenePattern."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from genesift.data import limits
from genesift.data.read.files import open_text
from genesift.data.read.matrix import Matrix, genes_in_rows
from genesift.data.read.rows import delimited, split_header
from genesift.data.read.sheet import Sheet
from genesift.data.read.table import read_table
from genesift.errors import InputError


def read_gct(path: Path, fields: Collection[str] = ()) -> Matrix:
    """Version 1.2, or 1.3 with its further columns about genes and rows about samples."""
    with open_text(path) as lines:
        version, sizes = next(lines, "").strip(), next(lines, "").split()
        if not version.startswith("#1.") or len(sizes) not in (2, 4) or not all(map(str.isdecimal, sizes)):
            raise InputError(
                f"{path} is not a GCT file: line 1 should be '#1.2', and line 2 the table's size."
            )
        n_genes, n_samples, n_about_genes, n_about_samples = map(int, [*sizes, "1", "0"][:4])
        limits.check_values(path, n_genes * n_samples)
        table = read_table(path, *split_header(path, delimited(lines, "\t")))
    found = len(table.numbers) - n_about_samples, len(table.header) - 1 - n_about_genes
    if found != (n_genes, n_samples):
        raise InputError(
            f"{path}: line 2 promises {n_genes} genes and {n_samples} samples, but there are {found[0]} and "
            f"{found[1]}. Copy the file again, or correct line 2."
        )
    matrix = genes_in_rows(table, 0, [*fields, *table.text[0][:n_about_samples]])
    return replace(matrix, not_samples=frozenset(range(1 + n_about_genes)))


def read_cls(path: Path) -> Sheet:
    with open_text(path) as text:
        lines = [line.strip() for line in text if line.strip()]
    sizes = lines[0].split() if len(lines) > 2 else []
    if len(sizes) != 3 or not sizes[0].isdecimal() or not lines[1].startswith("#"):
        raise InputError(
            f"{path} is not a CLS file of classes. It needs three lines: the numbers of samples and classes "
            "and 1; '#' and the class names; and a label for each sample."
        )
    classes, labels = lines[1][1:].split(), " ".join(lines[2:]).split()
    if len(labels) != int(sizes[0]):
        raise InputError(
            f"{path}: line 1 promises {sizes[0]} labels, but there are {len(labels)}. Correct it."
        )
    if not set(labels) <= set(classes):
        name_of = _names_of_codes(path, list(dict.fromkeys(labels)), classes)
        labels = [name_of[label] for label in labels]
    return Sheet(path, [("class", labels)], has_ids=False, label="class")


def _names_of_codes(path: Path, codes: list[str], classes: list[str]) -> dict[str, str]:
    """GSEA names codes in order of appearance, GenePattern by number. The two readings must agree."""
    if len(codes) != len(classes):
        problem = f"line 2 names {len(classes)} classes, but the labels have {len(codes)}"
    elif all(map(str.isdecimal, codes)) and codes != sorted(codes, key=int):
        problem = (
            f"'{classes[0]}' could be the first label ({codes[0]}) or the lowest ({min(codes, key=int)})"
        )
    else:
        return dict(zip(codes, classes, strict=True))
    raise InputError(f"{path}: {problem}. Write the class names themselves on line 3.")
