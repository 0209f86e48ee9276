"""The papers' own ways to score predictions. Scores are (repeats, samples, classes), folds (repeats, samples)."""

from collections.abc import Sequence

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.evaluation.metrics import confusion_matrix
from genesift.papers.runs import Run
from genesift.signature.choice import Contest, choose


def score_averaged_accuracy(y: Ints, scores: Floats) -> float:
    """Each sample is classified once, by its mean score over the repeats."""
    return float(np.mean(scores.mean(axis=0).argmax(axis=-1) == y))


def fold_accuracies(y: Ints, scores: Floats, folds: Ints) -> Floats:
    is_right = scores.argmax(axis=-1) == y
    return np.bincount(folds.ravel(), is_right.ravel()) / np.bincount(folds.ravel())


def fold_informedness(y: Ints, scores: Floats, folds: Ints) -> float:
    """The mean over folds. Within one, it is the mean over the classes that are there, each against the rest."""
    truth, predictions = np.broadcast_to(y, folds.shape), scores.argmax(axis=-1)
    values = []
    for fold in np.unique(folds):
        confusion = confusion_matrix(truth[folds == fold], predictions[folds == fold], scores.shape[-1])
        hits, positives = confusion.diagonal(), confusion.sum(axis=1)
        false_alarms, negatives = confusion.sum(axis=0) - hits, confusion.sum() - positives
        there = (positives > 0) & (negatives > 0)
        if there.any():
            values.append(np.mean(hits[there] / positives[there] - false_alarms[there] / negatives[there]))
    return float(np.mean(values))


def corrected_best(run: Run, rows: Sequence[int], balanced: bool) -> float:
    """The accuracy to expect from the best of these pipelines, with the optimism of choosing it taken out."""
    outcome, seed = run.outcome, run.study["seed"]
    correct = (outcome.predictions[list(rows)] == outcome.y).mean(axis=1)
    classes = outcome.y if balanced else np.zeros_like(outcome.y)  # in one class, samples count equally
    pipelines, tiers = [outcome.pipelines[row] for row in rows], np.zeros(len(rows), dtype=np.int64)
    return choose(Contest(pipelines, classes, outcome.groups, correct, tiers), seed).balanced_accuracy
