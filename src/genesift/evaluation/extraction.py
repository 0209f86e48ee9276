"""The extraction stage: components of each subset, learned from a split's `train` rows alone."""

from collections.abc import Mapping

from numpy.typing import NDArray

from genesift.arrays import Floats
from genesift.data.dataset import Dataset
from genesift.evaluation.estimators import build, fit
from genesift.evaluation.fold import Fold
from genesift.evaluation.subsets import Selection, scored_subsets
from genesift.registry import EXTRACTORS
from genesift.settings import Step, Study, fitted_extractors

# By selector, subset and extractor: the training samples' components, and the test samples'.
Components = dict[tuple[str, str, str], tuple[Floats, Floats]]


def extract(dataset: Dataset, study: Study, fold: Fold, selections: Mapping[str, Selection]) -> Components:
    y = dataset.target_of(fold.split.train).response()
    components, extractors = Components(), fitted_extractors(study)
    subsets = scored_subsets(selections, fold.split.is_final, study["max_genes"])
    for selector, subset, genes in subsets if extractors else ():
        train, test = fold.train_and_test(dataset, genes)
        for step in extractors:
            components[selector, subset, step["name"]] = components_of(step, train, test, y)
    return components


def components_of(step: Step, train: Floats, test: Floats, y: NDArray) -> tuple[Floats, Floats]:
    extractor = fit(build(step, EXTRACTORS), step, train, y)
    return extractor.transform(train), extractor.transform(test)
