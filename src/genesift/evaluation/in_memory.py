"""The workflow's stages in one process, for the permutation test, simulations and notebooks."""

from genesift.data.dataset import Dataset
from genesift.evaluation.classification import classify
from genesift.evaluation.extraction import extract
from genesift.evaluation.fold import prepare_folds
from genesift.evaluation.outcome import Outcome, gather
from genesift.evaluation.selection import select_in_folds
from genesift.evaluation.splits import make_splits
from genesift.settings import Study, fitted_extractors


def evaluate(dataset: Dataset, study: Study) -> Outcome:
    seed, extractors = study["seed"], study["extractors"]
    folds = prepare_folds(dataset, make_splits(dataset, study["cv"], seed))
    selections = select_in_folds(dataset, enumerate(folds), study["selectors"], study["gene_counts"], seed)
    scores = {}
    for index, fold in enumerate(folds):
        components = extract(dataset, fold, selections[index], fitted_extractors(study))
        scores[index] = classify(
            dataset, fold, selections[index], components, extractors, study["classifiers"], seed
        )
    return gather(dataset, folds, selections, scores, [step["name"] for step in study["selectors"]])
