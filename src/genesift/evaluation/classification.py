"""The classification stage: every pipeline's scores for a split's test samples."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import numpy as np

from genesift.arrays import Floats
from genesift.data.audit.labels import comparable
from genesift.data.dataset import Dataset
from genesift.errors import InputError
from genesift.evaluation.estimators import build, fit
from genesift.evaluation.extraction import Components, components_of
from genesift.evaluation.fold import Fold
from genesift.evaluation.subsets import Pipeline, Selection, scored_subsets
from genesift.registry import CLASSIFIERS
from genesift.settings import NO_EXTRACTOR, Step, Study
from genesift.targets.classes import as_classes
from genesift.targets.target import Target
from genesift.wording import nearest

_SIGNS = np.array([-1.0, 1.0])


def classify(
    dataset: Dataset,
    study: Study,
    fold: Fold,
    selections: Mapping[str, Selection],
    components: Components | None = None,
) -> dict[Pipeline, Floats]:
    """Scores with a row for each test sample, and a column for each class or else a single one.

    Without the extraction stage's `components` it makes its own, from the values that it has at hand.
    """
    split, scores = fold.split, dict[Pipeline, Floats]()
    y, random_state = dataset.target_of(split.train).response(), split.random_state(study["seed"])
    classifiers = [
        _with_class_codes(step, dataset.target)
        for step in study["classifiers"]
        if CLASSIFIERS[step["method"]].linear or not split.is_final
    ]
    first_with: dict[tuple[int, ...], tuple[str, str]] = {}  # selectors often agree on a panel
    for selector, subset, genes in scored_subsets(selections, split.is_final, study["max_genes"]):
        first = first_with.setdefault(tuple(genes.tolist()), (selector, subset))
        values = cache(partial(fold.train_and_test, dataset, genes))
        for extractor in study["extractors"]:
            name = extractor["name"]
            pipelines = [Pipeline(selector, subset, name, step["name"]) for step in classifiers]
            if first != (selector, subset):
                scores |= {own: scores[Pipeline(*first, name, own.classifier)] for own in pipelines}
                continue
            if extractor["method"] == NO_EXTRACTOR:
                train, test = values()
            elif components is None:
                train, test = components_of(extractor, *values(), y)
            else:
                train, test = components[selector, subset, name]
            for pipeline, step in zip(pipelines, classifiers, strict=True):
                classifier = fit(build(step, CLASSIFIERS, random_state), step, train, y)
                scores[pipeline] = _scores(classifier, test)
    return scores


def _with_class_codes(step: Step, target: Target) -> Step:
    """A config weights classes by name, and the classifier sees their codes."""
    weights = step["parameters"].get("class_weight")
    if not isinstance(weights, Mapping):
        return step
    classes = as_classes(target).names
    code_of = {comparable(name): code for code, name in enumerate(classes)}
    if strange := [name for name in weights if comparable(name) not in code_of]:
        raise InputError(
            f"The `class_weight` of {step['name']} names '{strange[0]}', which is not a class. "
            + nearest(strange[0], classes)
        )
    by_code = dict.fromkeys(range(len(classes)), 1.0) | {
        code_of[comparable(name)]: weights[name] for name in weights
    }
    return step | {"parameters": step["parameters"] | {"class_weight": by_code}}


def _scores(estimator: Any, values: Floats) -> Floats:
    if hasattr(estimator, "decision_function"):
        return per_class(estimator.decision_function(values))
    return estimator.predict(values)[:, None]


def per_class(scores: Floats) -> Floats:
    """scikit-learn gives two classes a single score. This gives each class its column."""
    return scores[:, None] * _SIGNS if scores.ndim == 1 else scores
