"""Applies a model to new samples."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from genesift.arrays import Floats
from genesift.data.profiles import read_profiles
from genesift.data.wording import some
from genesift.errors import InputError
from genesift.signature.compatibility import check_samples
from genesift.signature.model import Model

logger = logging.getLogger(__name__)


def predict_file(model: Model, path: str | Path) -> pd.DataFrame:
    profiles = read_profiles(Path(path), model.needed_genes)
    return predict(model, profiles.values, profiles.samples, profiles.genes, str(path))


def predict(
    model: Model, values: Floats, samples: Sequence[str], genes: Sequence[str], source: str = "The data"
) -> pd.DataFrame:
    """A row for each sample, with its predicted class and a probability for each class."""
    present = set(genes)
    absent = [gene for gene in model.genes if gene not in present]
    if absent:
        raise InputError(
            f"{source}: {len(absent)} of the {len(model.genes)} panel genes are missing: {some(absent)}."
        )
    values = aligned(values, genes, model.needed_genes)
    check_samples(model, values, samples, source)
    imputed = np.array(samples)[np.isnan(model.panel_of(values)).any(axis=1)]
    if len(imputed):
        logger.warning("%s: training means stand in for missing panel values of %s.", source, some(imputed))

    probabilities = model.probabilities(model.prepare(values)[1])
    table = {"sample": list(samples), "prediction": np.array(model.classes)[probabilities.argmax(axis=1)]}
    return pd.DataFrame(
        table | {f"probability_{name}": probabilities[:, k] for k, name in enumerate(model.classes)}
    )


def aligned(values: Floats, genes: Sequence[str], wanted: Sequence[str]) -> Floats:
    """The columns of the `wanted` genes, in that order; NaN for any that `genes` lacks."""
    columns = pd.Index(genes).get_indexer(wanted)
    picked = np.asarray(values, dtype=float).take(columns, axis=1)
    picked[:, columns < 0] = np.nan
    return picked
