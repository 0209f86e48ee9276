"""The classification stage: every pipeline's scores for a split's test samples."""

from collections.abc import Mapping, Sequence

import numpy as np

from genesift.arrays import Floats
from genesift.data.dataset import Dataset
from genesift.evaluation.estimators import build, fit
from genesift.evaluation.extraction import Components
from genesift.evaluation.fold import Fold
from genesift.evaluation.subsets import Pipeline, Selection
from genesift.registry import CLASSIFIERS
from genesift.settings import NO_EXTRACTOR, Step


def classify(
    dataset: Dataset,
    fold: Fold,
    selections: Mapping[str, Selection],
    components: Components,
    extractors: Sequence[Step],
    classifiers: Sequence[Step],
    seed: int,
) -> dict[Pipeline, Floats]:
    """Scores with a row for each test sample and a column for each class; the highest is the prediction."""
    scores: dict[Pipeline, Floats] = {}
    if len(fold.split.test) == 0:
        return scores
    y, random_state = dataset.y[fold.split.train], fold.split.random_state(seed)
    for selector, selection in selections.items():
        for subset, genes in selection.subsets.items():
            for extractor in extractors:
                source = (selector, subset, extractor["name"])
                is_plain = extractor["method"] == NO_EXTRACTOR
                train, test = fold.train_and_test(dataset, genes) if is_plain else components[source]
                for step in classifiers:
                    classifier = fit(build(step, CLASSIFIERS, random_state), step, train, y)
                    scores[Pipeline(*source, step["name"])] = per_class(classifier.decision_function(test))
    return scores


def per_class(scores: Floats) -> Floats:
    """scikit-learn gives two classes a single score. This gives each class its column."""
    return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
