from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genesift.dealing import assign_folds
from genesift.errors import InputError
from genesift.evaluation.splits import make_splits
from tests.support import dataset_of, planted

DATASET = dataset_of(*planted(n_samples=40, n_genes=6))


def splits_of(dataset, scheme="k_fold", folds=5, repeats=2, seed=0):
    return make_splits(dataset, {"scheme": scheme, "folds": folds, "repeats": repeats}, seed)


@given(st.lists(st.integers(1, 30), min_size=2, max_size=5), st.integers(2, 10), st.integers(0, 99))
def test_folds_are_even_in_size_and_in_every_class(sizes, n_folds, seed):
    y = np.repeat(np.arange(len(sizes)), sizes)
    folds = assign_folds(y, None, n_folds, np.random.default_rng(seed))
    for members in [y >= 0, *(y == k for k in range(len(sizes)))]:
        assert np.ptp(np.bincount(folds[members], minlength=n_folds)) <= 1


@given(st.integers(0, 999), st.integers(2, 10))
def test_a_group_is_never_split(seed, n_folds):
    rng = np.random.default_rng(seed)
    y, groups = rng.integers(0, 3, 60), rng.integers(100, 125, 60)
    folds = assign_folds(y, groups, n_folds, rng)
    assert all(len(set(folds[groups == group])) == 1 for group in groups)


def test_each_repeat_tests_every_sample_once_and_never_selects_on_it():
    *splits, final = splits_of(DATASET)
    for repeat in (0, 1):
        assert sorted(np.concatenate([s.test for s in splits if s.repeat == repeat])) == list(range(40))
    assert not any(split.selection_saw_test or np.isin(split.test, split.train).any() for split in splits)
    assert len(final.select) == len(final.train) == 40
    assert len(final.test) == 0


@pytest.mark.parametrize(
    ("n_patients", "copies", "repeats"), [(249, 1, 3), (250, 1, 2), (999, 1, 2), (1000, 1, 1), (200, 5, 3)]
)
def test_the_default_repeats_follow_the_independent_samples(n_patients, copies, repeats):
    patients = np.repeat(np.arange(n_patients), copies)
    dataset = replace(dataset_of(np.zeros((len(patients), 2)), patients % 2), groups=patients)
    assert len({split.repeat for split in splits_of(dataset, repeats=None)}) == repeats


def test_splits_follow_the_seed_and_differ_between_repeats():
    first, again, other = (splits_of(DATASET, seed=seed) for seed in (0, 0, 1))
    assert np.array_equal(first[0].test, again[0].test)
    assert not np.array_equal(first[0].test, other[0].test)
    assert len({split.random_state(0) for split in first}) == len(first)


@pytest.mark.parametrize(("scheme", "n_selected"), [("resample", 32), ("select_on_all", 40)])
def test_the_papers_schemes_admit_their_overlap(scheme, n_selected):
    splits = splits_of(DATASET, scheme)[:5]
    assert all(np.array_equal(split.select, splits[0].select) for split in splits)
    assert len(splits[0].select) == n_selected
    assert any(split.selection_saw_test for split in splits)


def test_the_fixed_split_is_the_published_one():
    split, _ = splits_of(replace(DATASET, is_test=np.arange(40) >= 30), "fixed")
    assert list(split.test) == list(range(30, 40))
    with pytest.raises(InputError, match="no published test set"):
        splits_of(DATASET, "fixed")
