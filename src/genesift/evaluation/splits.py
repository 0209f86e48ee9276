"""Which samples choose the genes, train the classifier and test it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from genesift.arrays import Ints
from genesift.data.dataset import Dataset
from genesift.dealing import assign_folds
from genesift.errors import InputError
from genesift.prepare.adaptation import FEWEST_UNLABELLED
from genesift.settings import CrossValidation, repeats_for

_RESAMPLED_SHARE = 0.8


@dataclass(frozen=True)
class Split:
    select: Ints  # the rows from which the preparation and the genes are learned
    train: Ints
    test: Ints  # empty in the final fit
    repeat: int
    leaves_out_a_cohort: bool = False

    @property
    def is_final(self) -> bool:
        return len(self.test) == 0

    @property
    def selection_saw_test(self) -> bool:
        return bool(np.isin(self.test, self.select).any())

    def random_state(self, seed: int) -> int:
        """A seed that depends on the study's seed and on this split's rows, and so not on jobs or cores."""
        entropy: list[Any] = [seed, self.select.astype(np.uint32)]
        return int(np.random.SeedSequence(entropy).generate_state(1)[0])


def make_splits(dataset: Dataset, cv: CrossValidation, seed: int) -> list[Split]:
    """The scheme's splits, then the final fit on all samples."""
    bands, everyone = dataset.target.mix(), np.arange(len(dataset.values))
    if cv["scheme"] == "fixed":
        splits = [_fixed_split(dataset)]
    else:
        splits = (cv["scheme"] == "k_fold" and cohort_splits(dataset)) or list(_folds(dataset, cv, seed))
    for split in splits:
        if len(absent := np.flatnonzero(~np.isin(bands, bands[split.train]))):
            raise InputError(
                f"{dataset.name}: all of class {dataset.target.labels[absent[0]]!r} falls in one fold, since it spans "
                "few groups. Raise `cv: folds`, or leave the class out with `classes`."
            )
    return [*splits, Split(everyone, everyone, everyone[:0], repeat=0)]


def cohort_splits(dataset: Dataset) -> list[Split]:
    """One for each cohort that can be left out; none unless there are two such, with every class between them.

    To be adapted to without its labels, a cohort must hold enough samples, whose outcomes differ.
    """
    splits, bands = [], dataset.target.mix()
    n_bands = len(set(bands))
    for code in range(len(dataset.cohort_names)):
        test = np.flatnonzero(dataset.cohorts == code)
        train = np.flatnonzero(~np.isin(dataset.groups, dataset.groups[test]))
        if (
            len(test) < FEWEST_UNLABELLED
            or not dataset.target.take(test).has_contrast
            or len(set(bands[train])) < n_bands
        ):
            continue
        assert dataset.cohorts is not None
        if not dataset.target.take(train).within(dataset.cohorts[train]).weighting.is_confounded:
            splits.append(Split(train, train, test, repeat=0, leaves_out_a_cohort=True))
    tested_bands = {code for split in splits for code in bands[split.test]}
    return splits if len(splits) > 1 and len(tested_bands) == n_bands else []


def _fixed_split(dataset: Dataset) -> Split:
    if dataset.is_test is None:
        raise InputError(f"{dataset.name} has no published test set for `scheme: fixed`. Use `validation`.")
    train = np.flatnonzero(~dataset.is_test)
    return Split(train, train, np.flatnonzero(dataset.is_test), repeat=0)


def _folds(dataset: Dataset, cv: CrossValidation, seed: int) -> Iterator[Split]:
    bands = dataset.unnamed(dataset.target.bands())
    for repeat in range(repeats_for(cv, len(set(dataset.held_together)))):
        rng = np.random.default_rng([seed, repeat])
        folds = assign_folds(bands, dataset.held_together, cv["folds"], rng)
        shared = _shared_selection_rows(bands, cv["scheme"], rng)
        for fold in np.unique(folds):
            train = np.flatnonzero(folds != fold)
            yield Split(train if shared is None else shared, train, np.flatnonzero(folds == fold), repeat)


def _shared_selection_rows(y: Ints, scheme: str, rng: np.random.Generator) -> Ints | None:
    """The rows on which a paper's flattering scheme selects for all folds of a repeat."""
    if scheme == "select_on_all":
        return np.arange(len(y))
    if scheme == "resample":
        return np.sort(resampled_rows(y, rng))
    return None


def resampled_rows(y: Ints, rng: np.random.Generator, replace: bool = True) -> Ints:
    """The resample of RSGSA's paper: the same share of each class, one class after another."""
    members = [np.flatnonzero(y == label) for label in np.unique(y)]
    return np.concatenate([rng.choice(m, max(2, round(_RESAMPLED_SHARE * len(m))), replace) for m in members])
