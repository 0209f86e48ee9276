"""Turns the chosen pipeline, as fitted on all samples, into a model."""

from dataclasses import replace
from typing import Any

import numpy as np

from genesift import __version__
from genesift.data.dataset import Dataset
from genesift.evaluation.outcome import Outcome
from genesift.model.calibration import fit_sharpness
from genesift.model.measurements import expectations_of
from genesift.model.model import Model
from genesift.signature.choice import Choice


def fit_model(dataset: Dataset, outcome: Outcome, choice: Choice) -> Model:
    fold, pipeline = outcome.final_fold, choice.pipeline
    preparation, panel = fold.preparation, outcome.final[pipeline.selector].subsets[pipeline.subset]
    positions = np.searchsorted(preparation.genes, panel)
    profile = panel[:0] if preparation.normaliser.reference is None else preparation.genes
    intercepts, *at_units = outcome.final_scores[pipeline]
    weights = (np.array(at_units) - intercepts).T
    model = Model(
        classes=dataset.classes,
        positive=dataset.positive,
        genes=[dataset.genes[gene] for gene in panel],
        symbols=[dataset.symbols[gene] for gene in panel],
        scale=dataset.scale,
        floor=preparation.normaliser.floor,
        profile_genes=[dataset.genes[gene] for gene in profile],
        reference=[]
        if preparation.normaliser.reference is None
        else preparation.normaliser.reference.tolist(),
        mean=preparation.mean[positions].tolist(),
        sd=preparation.sd[positions].tolist(),
        weights=weights.tolist(),
        intercepts=intercepts.tolist(),
        sharpness=fit_sharpness(outcome.scores[outcome.pipelines.index(pipeline)], outcome.y),
        about=_about(dataset, choice) | {"selection_saw_test": outcome.selection_saw_test},
    )
    return replace(model, expectations=expectations_of(model, dataset, preparation.genes))


def _about(dataset: Dataset, choice: Choice) -> dict[str, Any]:
    return {
        "dataset": dataset.name,
        "usable": choice.is_usable,
        "balanced_accuracy": choice.balanced_accuracy,
        "ci_low": choice.ci_low,
        "ci_high": choice.ci_high,
        **choice.pipeline._asdict(),
        "genesift": __version__,
    }
