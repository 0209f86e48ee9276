"""The default methods on given splits, for `panels.py`."""

import time

from genesift.evaluation.classification import classify
from genesift.evaluation.folding import prepare_folds
from genesift.evaluation.in_memory import evaluate
from genesift.evaluation.selection import select_in_folds
from genesift.evaluation.splits import Split
from genesift.settings import default_only
from genesift.signature.choice import Contest
from genesift.study.config import resolve

STUDY = default_only(resolve({"datasets": [{"name": "colon"}]}))


def panels(dataset, splits):
    """For each split: the seconds that selecting took, and by size the calls and the genes."""
    results = []
    for fold in prepare_folds(dataset, [Split(train, train, test, 0) for train, test in splits], "panel"):
        select_in_folds(dataset, STUDY, [(0, fold)])  # so that nothing is loaded or compiled on the clock
        start = time.process_time()
        selections = select_in_folds(dataset, STUDY, [(0, fold)])[0]
        result = {"seconds": time.process_time() - start}
        for pipeline, scores in classify(dataset, STUDY, fold, selections, {}).items():
            genes = selections[pipeline.selector].panels[pipeline.subset].genes
            result[int(pipeline.subset)] = scores.argmax(axis=1), genes
        results.append(result)
    return results


def choices(dataset, splits):
    """The size that a study of each split's training samples chooses."""
    contests = (Contest.of(evaluate(dataset.take(train), STUDY), STUDY) for train, _ in splits)
    return [int(contest.pipelines[contest.winner].subset) for contest in contests]
