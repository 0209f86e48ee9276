"""The stages of cross-validation in one process."""

from collections.abc import Sequence

from genesift.arrays import Floats
from genesift.data.dataset import Dataset
from genesift.evaluation.classification import classify
from genesift.evaluation.cross_validated import CrossValidated, gather
from genesift.evaluation.fold import Fold
from genesift.evaluation.folding import make_folds
from genesift.evaluation.selection import select_in_folds
from genesift.evaluation.subsets import Pipeline, Selection
from genesift.settings import Study


def evaluate(dataset: Dataset, study: Study) -> CrossValidated:
    folds = make_folds(dataset, study)
    return gather(dataset, folds, *evaluate_folds(dataset, study, list(enumerate(folds))), study)


def evaluate_folds(
    dataset: Dataset, study: Study, folds: Sequence[tuple[int, Fold]]
) -> tuple[dict[int, dict[str, Selection]], dict[int, dict[Pipeline, Floats]]]:
    """The selections and the scores, by each fold's number."""
    selections = select_in_folds(dataset, study, folds)
    return selections, {index: classify(dataset, study, fold, selections[index]) for index, fold in folds}
