"""Stratified folds that keep groups whole, for a study's splits and for selectors' inner ones."""

import numpy as np

from genesift.arrays import Ints


def assign_folds(y: Ints, groups: Ints | None, n_folds: int, rng: np.random.Generator) -> Ints:
    """Each sample's fold. There are fewer than `n_folds` only if there are fewer groups.

    Groups are shuffled, sorted by their class counts, rarest class first, and dealt like cards.
    """
    members = np.arange(len(y)) if groups is None else np.unique(groups, return_inverse=True)[1]
    n_groups, n_classes = members.max() + 1, y.max() + 1
    counts = np.bincount(y * n_groups + members, minlength=n_classes * n_groups).reshape(n_classes, n_groups)
    commonest_first = np.argsort(-np.count_nonzero(counts, axis=1), kind="stable")
    deck = np.lexsort((rng.random(n_groups), *-counts[commonest_first]))
    fold_of_group = np.empty(n_groups, dtype=np.int64)
    fold_of_group[deck] = np.arange(n_groups) % n_folds
    return fold_of_group[members]
