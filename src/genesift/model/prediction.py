"""Applies a model to new samples."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from genesift.data.read.profiles import Profiles, read_profiles
from genesift.model.alignment import aligned
from genesift.model.compatibility import check_samples
from genesift.model.model import Model
from genesift.wording import some

logger = logging.getLogger(__name__)


def predict_file(model: Model, path: str | Path) -> pd.DataFrame:
    return predict(model, read_profiles(path, model.needed_genes), str(path))


def predict(model: Model, profiles: Profiles, source: str = "The data") -> pd.DataFrame:
    """A row for each sample, with its predicted class and a probability for each class."""
    check_samples(model, profiles, source)
    values = aligned(profiles.values, profiles.genes, model.needed_genes)
    imputed = np.array(profiles.samples)[np.isnan(model.panel_of(values)).any(axis=1)]
    if len(imputed):
        logger.warning("%s: training means stand in for missing panel values of %s.", source, some(imputed))

    probabilities = model.probabilities(model.z_scores(values))
    table = {"sample": profiles.samples, "prediction": np.array(model.classes)[probabilities.argmax(axis=1)]}
    return pd.DataFrame(
        table | {f"probability_{name}": probabilities[:, k] for k, name in enumerate(model.classes)}
    )
