"""Stratified folds that keep groups whole, for a study's splits and for selectors' inner ones."""

from collections.abc import Iterator

import numpy as np

from genesift.arrays import Ints


def assign_folds(y: Ints, groups: Ints | None, n_folds: int, rng: np.random.Generator) -> Ints:
    """Each sample's fold. There are fewer than `n_folds` only if there are fewer groups."""
    return next(fold_assignments(y, groups, n_folds, rng))


def fold_assignments(y: Ints, groups: Ints | None, n_folds: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Endless deals. Groups are shuffled, sorted by their class counts, rarest class first, and dealt like cards."""
    members = np.arange(len(y)) if groups is None else np.unique(groups, return_inverse=True)[1]
    n_groups, n_classes = members.max() + 1, y.max() + 1
    counts = np.bincount(y * n_groups + members, minlength=n_classes * n_groups).reshape(n_classes, n_groups)
    commonest_first = np.argsort(-np.count_nonzero(counts, axis=1), kind="stable")
    suits, turns = list(-counts[commonest_first]), np.arange(n_groups) % n_folds
    fold_of_group = np.empty_like(turns)
    while True:
        fold_of_group[np.lexsort((rng.random(n_groups), *suits))] = turns
        yield fold_of_group[members]
