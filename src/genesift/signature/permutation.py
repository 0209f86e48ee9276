"""The permutation test: the default pipeline's cross-validation again, gene selection included, on shuffled labels."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from genesift.arrays import Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.in_memory import evaluate
from genesift.settings import Study, default_only

_OWN_STREAM = 2**31  # apart from the folds' random numbers, which are keyed by repeat


def statistic(dataset: Dataset, study: Study) -> float:
    """The balanced accuracy in one repeat, averaged over the panel sizes. It involves no choice to correct for."""
    reduced = default_only(study)
    reduced["cv"] = study["cv"] | {"repeats": 1}
    outcome = evaluate(dataset, reduced)
    return float(((outcome.predictions == outcome.y) @ outcome.weighting.weights).mean())


def permuted_scores(dataset: Dataset, study: Study, permutations: Iterable[int]) -> list[float]:
    rngs = (np.random.default_rng([study["seed"], _OWN_STREAM, number]) for number in permutations)
    return [
        statistic(replace(dataset, y=shuffle_labels(dataset.y, dataset.groups, rng, dataset.strata)), study)
        for rng in rngs
    ]


def p_value(observed: float, permuted: Sequence[float]) -> float:
    return (1 + sum(score >= observed - 1e-12 for score in permuted)) / (1 + len(permuted))


def shuffle_labels(y: Ints, groups: Ints, rng: np.random.Generator, strata: Ints | None = None) -> Ints:
    """Labels are shuffled within each group that mixes classes, and swapped among the pure groups of a stratum."""
    shuffled, strata = y.copy(), np.zeros_like(y) if strata is None else strata
    pure: dict[int, list[Ints]] = {}
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        if (y[members] == y[members[0]]).all():
            pure.setdefault(strata[members[0]], []).append(members)
        else:
            shuffled[members] = rng.permutation(y[members])
    for alike in pure.values():
        for rows, label in zip(alike, rng.permutation([y[rows[0]] for rows in alike]), strict=True):
            shuffled[rows] = label
    return shuffled
