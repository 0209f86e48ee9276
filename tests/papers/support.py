"""Small finished analyses, made in memory."""

from types import SimpleNamespace

from genesift.evaluation.in_memory import evaluate
from genesift.papers.runs import Run
from tests.support import dataset_of, study_of


def run_of(X, y, **config):
    dataset, study = (
        dataset_of(X, y, scale="as_is"),
        study_of(**{"extractors": ["none"], "classifiers": ["linear_svm"]} | config),
    )
    return Run("simulated", False, study, dataset, evaluate(dataset, study))


def named(name, is_stand_in=False):
    """All of a run that a verdict needs."""
    return SimpleNamespace(name=name, is_stand_in=is_stand_in)


def verdicts(claims):
    return [claim.verdict for claim in claims]
