"""Which sample and which gene each row of the long tables belongs to."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from genesift.data import names
from genesift.data.findings import Audited, note, warning
from genesift.data.read.folder import sample_names
from genesift.data.read.long.producers import PART_OF_SAMPLE, Flag
from genesift.data.read.long.table import LongTable, categorical, named
from genesift.data.read.long.wells import Wells
from genesift.data.read.request import Request
from genesift.errors import InputError
from genesift.scales import Scale
from genesift.wording import counted, joined, listed


def pooled(path: Path, tables: list[LongTable], request: Request) -> Audited[Wells]:
    """The rows of all tables. One that names no sample, or no gene, is named after its file."""
    n_tables = Counter(table.path for table in tables)
    file_names = dict(zip(n_tables, sample_names(list(n_tables)), strict=True))
    # Rotor-Gene heads each gene's table with a title that ends in the gene's name, in brackets.
    own_names = [
        re.sub(r".*\((.+)\)$", r"\1", table.title) if n_tables[table.path] > 1 else file_names[table.path]
        for table in tables
    ]
    parts, findings = zip(*map(Wells.of, tables, own_names, [request] * len(tables)), strict=True)
    if len({part.scale for part in parts}) > 1:
        raise InputError(f"The tables of {path} hold different kinds of values. Give those of one kind.")
    rows, about = _stacked([part.rows for part in parts]), _stacked([part.about for part in parts])
    columns = {"sample": tables[0].sample, "gene": tables[0].gene}
    if len(n_tables) > 1 and _have_one_name(parts):
        rows["sample"], columns["sample"] = (
            categorical(np.where(rows["sample"] != "", rows["file"], "")),
            None,
        )
    by = (
        f"each {key} named by " + (f"'{column}'" if column else "its file") for key, column in columns.items()
    )
    message = f"Read {counted(len(rows), 'row')} of {counted(len(n_tables), 'file')}, with {joined(by)}."
    return Wells(rows, about, parts[0].scale), [*findings[0], note("files", message)]


def with_settled_names(wells: Wells) -> Audited[Wells]:
    """A name that was typed in two ways is one. A sample at two visits is two, and so is an assay on two panels."""
    rows, are_cycles = wells.rows.copy(), wells.scale is Scale.CT
    for key, other in (("sample", "gene"), ("gene", "sample")):
        rows[key] = _usual_spellings(rows[key], None if are_cycles else rows[other])
    for column in named(wells.about.columns, PART_OF_SAMPLE):
        is_split = (
            wells.about[column]
            .cat.codes.groupby([rows["sample"], rows["gene"]], observed=True)
            .nunique()
            .gt(1)
            .any()
        )
        if is_split:
            rows["sample"] = categorical(
                (rows["sample"].astype(object) + " " + wells.about[column].astype(object)).str.strip()
            )
    rows["assay"] = pd.factorize(rows["gene"])[0]
    for panel in named(wells.about.columns, "panel")[:1]:
        panels, kinds = pd.factorize(wells.about[panel].map(names.folded))
        rows["assay"] = pd.factorize(rows["assay"] * len(kinds) + panels)[0]

    findings = []
    if rows["file"].nunique() > 1:
        n_files = rows["file"].cat.codes.groupby([rows["sample"], rows["assay"]], observed=True).nunique()
        fewest = n_files.groupby("sample", observed=True).min()
        if repeated := sorted(fewest.index[fewest > 1]):
            message = f"Measured in full in several files, and averaged as replicates: {listed(repeated)}."
            findings.append(warning("replicates", f"{message} If they are different samples, rename them."))
    return replace(wells, rows=rows), findings


def _stacked(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """One below the other, with text as categories. A column that some lack is empty there."""
    columns = {}
    for name in dict.fromkeys(name for table in tables for name in table):
        parts = [table[name] if name in table else np.full(len(table), "", object) for table in tables]
        cells = np.concatenate([np.asarray(part) for part in parts]) if parts[1:] else parts[0]
        columns[name] = np.asarray(cells) if cells.dtype.kind == "f" else categorical(cells)
    return pd.DataFrame(columns, pd.RangeIndex(sum(map(len, tables))), copy=False)


def _have_one_name(parts: Sequence[Wells]) -> bool:
    """Cards of one sample each, with the same genes, may all keep the name that the software gave it."""
    kept = (rows[~rows["flag"].isin([Flag.BLANK, Flag.CONTROL])] for rows in (part.rows for part in parts))
    contents = (tuple(set(rows[key].unique()) - {""} for key in ("sample", "gene")) for rows in kept)
    first = next(contents)
    return len(first[0]) == 1 and all(own == first for own in contents)


def _usual_spellings(written: pd.Series, partners: pd.Series | None) -> pd.Series:
    """Spellings stay apart if they share `partners`, as two genes of the fly may differ in case alone."""
    usual: dict[str, str] = {}
    codes, kinds = pd.factorize(written)
    spellings = {
        name: usual.setdefault(names.folded(name).rstrip("."), name)
        for name in kinds[np.argsort(-np.bincount(codes), kind="stable")]
    }
    for name, other in spellings.items():
        if (
            name != other
            and partners is not None
            and partners[written == name].isin(partners[written == other]).any()
        ):
            spellings[name] = name
    return (
        pd.Series(categorical(written.map(spellings)), written.index)
        if len(usual) < len(spellings)
        else written
    )
