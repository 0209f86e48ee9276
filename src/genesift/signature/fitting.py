"""Refits the chosen pipeline on all samples and collapses it to one weight per gene and class."""

from dataclasses import replace
from typing import Any

import numpy as np

from genesift import __version__
from genesift.arrays import Floats
from genesift.data.dataset import Dataset
from genesift.evaluation.classification import per_class
from genesift.evaluation.estimators import build, fit
from genesift.evaluation.outcome import Outcome
from genesift.evaluation.subsets import Pipeline
from genesift.model.calibration import fit_sharpness
from genesift.model.measurements import expectations_of
from genesift.model.model import Model
from genesift.registry import CLASSIFIERS, EXTRACTORS
from genesift.settings import NO_EXTRACTOR, Study
from genesift.signature.choice import Choice


def fit_model(dataset: Dataset, outcome: Outcome, choice: Choice, study: Study) -> Model:
    fold, pipeline = outcome.final_fold, choice.pipeline
    preparation, panel = fold.preparation, outcome.final[pipeline.selector].subsets[pipeline.subset]
    positions = np.searchsorted(preparation.genes, panel)
    profile = panel[:0] if preparation.reference is None else preparation.genes
    weights, intercepts = _linear_form(
        fold.values(dataset, fold.split.train, panel), dataset, pipeline, study
    )
    model = Model(
        classes=dataset.classes,
        positive=dataset.positive,
        genes=[dataset.genes[gene] for gene in panel],
        symbols=[dataset.symbols[gene] for gene in panel],
        scale=preparation.scale,
        floor=preparation.floor,
        profile_genes=[dataset.genes[gene] for gene in profile],
        reference=[] if preparation.reference is None else preparation.reference.tolist(),
        mean=preparation.mean[positions].tolist(),
        sd=preparation.sd[positions].tolist(),
        weights=weights.tolist(),
        intercepts=intercepts.tolist(),
        sharpness=fit_sharpness(outcome.scores[outcome.pipelines.index(pipeline)], outcome.y),
        about=_about(dataset, choice) | {"selection_saw_test": outcome.selection_saw_test},
    )
    return replace(model, expectations=expectations_of(model, dataset, preparation.genes))


def _linear_form(X: Floats, dataset: Dataset, pipeline: Pipeline, study: Study) -> tuple[Floats, Floats]:
    """The pipeline is affine, so its scores at zero and at each unit vector give its weights."""
    probes = np.vstack([np.zeros(X.shape[1]), np.eye(X.shape[1])])
    step = next(step for step in study["extractors"] if step["name"] == pipeline.extractor)
    if step["method"] != NO_EXTRACTOR:
        extractor = fit(build(step, EXTRACTORS), step, X, dataset.y)
        X, probes = extractor.transform(X), extractor.transform(probes)
    step = next(step for step in study["classifiers"] if step["name"] == pipeline.classifier)
    scores = per_class(fit(build(step, CLASSIFIERS), step, X, dataset.y).decision_function(probes))
    return (scores[1:] - scores[0]).T, scores[0]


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
