"""Readers of the catalog files that are in no format of users'. Checksums vouch for their layout."""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np

from genesift.arrays import Floats
from genesift.data.names import numbered_samples
from genesift.data.read.files import open_text
from genesift.data.read.matrix import Matrix, genes_in_rows
from genesift.data.read.rows import delimited
from genesift.data.read.sheet import Sheet
from genesift.data.read.table import read_table


def rdata(path: Path) -> Matrix:
    """An R list of `x` and `y`."""
    from rdata import read_rda

    with warnings.catch_warnings(action="ignore"):
        (data,) = read_rda(path).values()
    return _anonymous(path, data["x"], data["y"])


def matlab(path: Path) -> Matrix:
    """The MATLAB variables `fea` and `gnd`."""
    from scipy.io import loadmat

    data = loadmat(path)
    return _anonymous(path, data["fea"], data["gnd"])


def titled_series(path: Path) -> Matrix:
    """A series matrix cut down to its table and titles such as `t03`: the class, then the patient."""
    with open_text(path) as lines:
        titles, header, *rows, _end_marker = delimited(lines, "\t")
    columns = [("class", [title[0] for title in titles]), ("patient", [title[1:] for title in titles])]
    return replace(genes_in_rows(read_table(path, header, iter(rows)), 0), sheet=Sheet(path, columns))


def _anonymous(path: Path, values: Floats, codes: Floats) -> Matrix:
    n_samples, n_genes = values.shape
    sheet = Sheet(path, [("class", [str(int(code)) for code in np.ravel(codes)])])
    genes = [f"gene{column + 1}" for column in range(n_genes)]
    return Matrix(path, values, numbered_samples(n_samples), genes, sheet, has_ids=False)


READERS = {reader.__name__: reader for reader in (rdata, matlab, titled_series)}
