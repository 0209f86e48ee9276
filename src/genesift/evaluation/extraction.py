"""The extraction stage: components of each subset, learned from a split's `train` rows alone."""

from collections.abc import Mapping, Sequence

from genesift.arrays import Floats
from genesift.data.dataset import Dataset
from genesift.evaluation.estimators import build, fit
from genesift.evaluation.fold import Fold
from genesift.evaluation.subsets import Selection
from genesift.registry import EXTRACTORS
from genesift.settings import Step

# By selector, subset and extractor: the training samples' components, and the test samples'.
Components = dict[tuple[str, str, str], tuple[Floats, Floats]]


def extract(
    dataset: Dataset, fold: Fold, selections: Mapping[str, Selection], extractors: Sequence[Step]
) -> Components:
    split, components = fold.split, Components()
    if not extractors or len(split.test) == 0:
        return components
    for selector, selection in selections.items():
        for subset, genes in selection.subsets.items():
            train, test = fold.train_and_test(dataset, genes)
            for step in extractors:
                extractor = fit(build(step, EXTRACTORS), step, train, dataset.y[split.train])
                components[selector, subset, step["name"]] = (
                    extractor.transform(train),
                    extractor.transform(test),
                )
    return components
