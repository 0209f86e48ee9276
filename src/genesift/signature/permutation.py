"""The permutation test: the whole study again, folds and choice included, on shuffled labels."""

import logging
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from genesift.arrays import Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.in_memory import evaluate
from genesift.settings import Study
from genesift.signature.choice import Contest, candidates_only, choose

logger = logging.getLogger(__name__)
_OWN_STREAM = 2**31  # apart from the folds' random numbers, which are keyed by repeat


def permuted_scores(dataset: Dataset, study: Study, permutations: Iterable[int]) -> list[float]:
    scores = []
    for number in permutations:
        rng = np.random.default_rng([study["seed"], _OWN_STREAM, number])
        shuffled = replace(dataset, y=shuffle_labels(dataset.y, dataset.groups, rng))
        outcome = evaluate(shuffled, candidates_only(study))
        choice = choose(Contest.of(outcome, study), study["seed"])
        scores.append(choice.balanced_accuracy)
        logger.info("permutation %d scored %.3f", number + 1, scores[-1])
    return scores


def shuffle_labels(y: Ints, groups: Ints, rng: np.random.Generator) -> Ints:
    """Labels are shuffled within each group that mixes classes, and swapped among the pure groups."""
    shuffled, pure = y.copy(), []
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        if (y[members] == y[members[0]]).all():
            pure.append(members)
        else:
            shuffled[members] = rng.permutation(y[members])
    for members, label in zip(pure, rng.permutation([y[members[0]] for members in pure]), strict=True):
        shuffled[members] = label
    return shuffled
