"""Small finished analyses, made in memory."""

from types import SimpleNamespace

from genesift.evaluation.fold import prepare_folds
from genesift.evaluation.in_memory import evaluate
from genesift.evaluation.splits import make_splits
from genesift.evaluation.tables import performance_table
from genesift.papers.runs import Run
from tests.support import dataset_of, study_of


def run_of(X, y, **config):
    dataset, study = dataset_of(X, y), study_of(extractors=["none"], classifiers=["linear_svm"], **config)
    folds = prepare_folds(dataset, make_splits(dataset, study["cv"], study["seed"]))
    outcome = evaluate(dataset, study)
    return Run("simulated", False, study, dataset, folds, outcome, performance_table(dataset, outcome))


def named(name, is_stand_in=False):
    """All of a run that a verdict needs."""
    return SimpleNamespace(name=name, is_stand_in=is_stand_in)


def verdicts(claims):
    return [claim.verdict for claim in claims]
