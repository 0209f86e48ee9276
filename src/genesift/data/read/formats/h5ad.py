"""AnnData's h5ad files."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np

from genesift.data import limits
from genesift.data.read.files import reading
from genesift.data.read.matrix import Matrix
from genesift.data.read.memory import as_text, text_of
from genesift.data.read.sheet import Sheet
from genesift.errors import InputError


def read_h5ad(path: Path) -> Matrix:
    import anndata  # slow to import, and most inputs are text

    with reading(path), warnings.catch_warnings(action="ignore"):
        try:
            data = anndata.read_h5ad(path, backed="r")  # leaves the values on disk until their size is known
            try:
                return matrix_of(data, path)
            finally:
                data.file.close()
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} holds no AnnData matrix. Save it with the values in `X`.") from error


def matrix_of(data: Any, path: Path) -> Matrix:
    limits.check_values(path, data.n_obs * data.n_vars)
    values = data.X[:]
    return Matrix(
        path,
        values if isinstance(values, np.ndarray) else values.toarray(),
        samples=as_text(data.obs_names),
        genes=as_text(data.var_names),
        sheet=Sheet(path, text_of(data.obs)),
        about_genes=text_of(data.var),
    )
