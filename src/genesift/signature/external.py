"""Scores a model on the independent samples that a config names under `validation`."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genesift.data.audit.copies import copies_between
from genesift.data.audit.labels import comparable
from genesift.data.dataset import Dataset
from genesift.data.read.profiles import read_labels, read_profiles
from genesift.errors import InputError
from genesift.model.alignment import aligned
from genesift.model.model import Model
from genesift.model.prediction import predict
from genesift.signature.interval import accuracy_interval
from genesift.wording import some

logger = logging.getLogger(__name__)


def validate(model: Model, training: Dataset, entry: dict[str, Any]) -> pd.DataFrame:
    """Predictions for the validation samples of a config's data set, with `label`, `copy_of` and `scored`."""
    source = entry["validation"]
    profiles = read_profiles(Path(source["expression"]), training.genes)
    labels = _labels(entry, profiles.samples)
    if profiles.is_empty.any() and not profiles.is_empty.all():
        failed, kept = np.array(profiles.samples)[profiles.is_empty], np.flatnonzero(~profiles.is_empty)
        logger.warning("%s: validation samples without values are left out: %s.", training.name, some(failed))
        profiles = replace(
            profiles, values=profiles.values[kept], samples=[profiles.samples[row] for row in kept]
        )
        labels = [labels[row] for row in kept]
    table = predict(model, profiles, source["expression"])

    spelling = {comparable(name): name for name in model.classes}
    table["label"] = [spelling.get(comparable(label), label) if label else "" for label in labels]
    if any(labels) and not table["label"].isin(model.classes).any():
        raise InputError(
            f"The validation labels ({some(table['label'].unique())}) are none of the classes "
            f"({some(model.classes)}). Name them alike in both data sets."
        )

    shared = pd.Index(training.genes).intersection(profiles.genes).tolist()
    pairs = copies_between(
        aligned(profiles.values, profiles.genes, shared), aligned(training.values, training.genes, shared)
    )
    originals = {new: training.samples[old] for new, old in pairs}
    table["copy_of"] = [originals.get(row, "") for row in range(len(table))]
    table["scored"] = table["label"].isin(model.classes) & (table["copy_of"] == "")
    if originals:
        copies = some([profiles.samples[row] for row in originals])
        logger.warning("%s: validation copies of training samples are not scored: %s.", training.name, copies)
    return table


def _labels(entry: dict[str, Any], samples: list[str]) -> list[str | None]:
    source = entry["validation"]
    try:
        return read_labels(({"label": entry["label"]} if "label" in entry else {}) | source, samples)
    except InputError as error:
        if "samples" in source or "label" in source:
            raise
        logger.warning("The validation samples are predicted but not scored, for lack of labels. %s", error)
        return [None] * len(samples)


def validation_summary(table: pd.DataFrame) -> dict[str, Any]:
    scored = table[table["scored"]]
    is_copy = table["copy_of"] != ""
    summary: dict[str, Any] = {
        "n_samples": len(table),
        "n_scored": len(scored),
        "copies": dict(zip(table["sample"][is_copy], table["copy_of"][is_copy], strict=True)),
        "other_labels": table["label"][~table["scored"] & ~is_copy]
        .replace("", None)
        .value_counts()
        .to_dict(),
    }
    if len(scored):
        is_right = scored["prediction"] == scored["label"]
        by_class = is_right.groupby(scored["label"])
        summary |= {"n_correct": int(is_right.sum()), "accuracy": float(is_right.mean())}
        summary |= {"classes": {name: int(size) for name, size in by_class.size().items()}}
        if len(by_class) > 1:
            balanced = float(by_class.mean().mean())
            low, high = accuracy_interval(balanced, np.asarray(by_class.size()), inflation=1)
            summary |= {"balanced_accuracy": balanced, "ci_low": low, "ci_high": high}
    return summary
