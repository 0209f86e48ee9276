"""From the long tables of one file or many to a matrix."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from genesift.arrays import Ints
from genesift.data import limits, names
from genesift.data.findings import Findings, warning
from genesift.data.read.cells import is_word
from genesift.data.read.long.keys import pooled, with_settled_names
from genesift.data.read.long.producers import PLATE
from genesift.data.read.long.replicates import averaged
from genesift.data.read.long.table import LongTable, named
from genesift.data.read.long.wells import UNDETECTED, Wells
from genesift.data.read.matrix import Matrix
from genesift.data.read.request import Request
from genesift.data.read.sheet import Columns, Sheet
from genesift.errors import InputError
from genesift.scales import Scale
from genesift.wording import listed, some


def pivoted(path: Path, tables: list[LongTable], request: Request, files: Collection[Path] = ()) -> Matrix:
    """`files` are those of a folder or pattern."""
    best, findings = min(table.rank for table in tables), Findings()
    tables = [table for table in tables if table.rank == best]
    if unread := [file.name for file in dict.fromkeys(files).keys() - {table.path for table in tables}]:
        message = f"Not read, as they hold no table like that of {tables[0].path.name}"
        findings.append(warning("files", f"{message}: {listed(sorted(unread), 'file')}."))
    wells = findings.take(findings.take(pooled(path, tables, request)).of_samples())
    if wells.rows.empty:
        raise InputError(f"{path} has no row that names a sample and a gene. Name them, and export again.")
    wells = findings.take(with_settled_names(wells))
    rows = wells.rows
    sample_codes, samples = pd.factorize(rows["sample"])
    gene_codes, genes = rows["assay"].to_numpy(), rows.drop_duplicates("assay")["gene"].tolist()
    if tables[0].gene is None and len(genes) == 1 and request.model_scale is None:
        raise InputError(
            f"{path} does not say which gene each well measures. Add a column `Target`, or give a folder "
            "with a file for each gene, named after it."
        )
    if garbled := [name for name in (*samples, *genes) if "\N{REPLACEMENT CHARACTER}" in name]:
        raise InputError(f"{path} is not UTF-8 text: see {some(garbled, 1)}. Save it as 'CSV UTF-8'.")
    limits.check_values(path, len(samples) * len(genes))

    cells = findings.take(averaged(path, wells, sample_codes, gene_codes))
    has_word = (rows["word"].notna() & (rows["word"] != "")).to_numpy()
    places = zip(sample_codes[has_word], gene_codes[has_word], strict=True)
    words = dict(zip(places, rows["word"][has_word], strict=True))
    if wells.scale is Scale.CT:
        words |= dict.fromkeys(zip(*np.nonzero(cells == UNDETECTED), strict=True), "undetected")
        cells[cells == UNDETECTED] = np.nan
    sheet = _sheet(path, wells, sample_codes, [tables[0].sample, tables[0].gene], request.fields)
    about_genes = [
        (name, own)
        for name, own in _constant(wells.about, gene_codes)
        if is_word(max(own), ".") or names.ENTREZ.fullmatch(name)
    ]
    return Matrix(
        path, cells, list(samples), genes, sheet, about_genes, wells.scale, words=words, findings=findings
    )


def _sheet(path: Path, wells: Wells, samples: Ints, keys: list[str | None], fields: Collection[str]) -> Sheet:
    """The columns that have one value for each sample, those that the config names, and the samples' plates."""
    about = wells.about.drop(columns=list(filter(None, keys)), errors="ignore")
    if 1 < wells.rows["file"].nunique() <= samples.max() and keys[1]:
        about = about.assign(file=wells.rows["file"])
    wanted = set(map(names.folded, fields))
    asked = [name for name in about if names.folded(name) in wanted]
    plates = named(about.columns, f"{PLATE} file")
    columns, disputed = _constant(about.drop(columns=[*asked, *plates]), samples), {}
    columns = [(name, own) for name, own in columns if len(set(own)) > 1 or names.LABEL.fullmatch(name)]
    for name in dict.fromkeys([*asked, *plates]):
        pairs = pd.DataFrame({"sample": samples, "cell": about[name].array}).drop_duplicates()
        found = (
            pairs["cell"]
            .astype(object)
            .groupby(pairs["sample"])
            .agg(lambda cells: sorted(filter(None, cells)))
        )
        columns.append((name, found.str.join(";").tolist()))
        if name not in plates and len(several := found.index[found.str.len() > 1]):
            disputed[names.folded(name)] = wells.rows["sample"][samples == several[0]].iloc[0]
    return replace(Sheet(path, columns), disputed=disputed)


def _constant(about: pd.DataFrame, codes: Ints) -> Columns:
    """The columns that say something, and the same in all rows of a code."""
    firsts = np.unique(codes, return_index=True)[1]
    columns = (
        (str(name), cells.iloc[firsts].tolist(), cells.cat.codes.to_numpy()) for name, cells in about.items()
    )
    return [(name, own) for name, own, kinds in columns if any(own) and (kinds[firsts][codes] == kinds).all()]
