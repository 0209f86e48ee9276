import numpy as np
import pytest
from scipy.stats import spearmanr

from genesift.data.audit.copies import Ranks, copies_within
from genesift.data.shared_samples import _Best, shared_samples
from tests.support import dataset_of


def study(n_genes, spread=2.0, noise=1.0, n_samples=30):
    rng = np.random.default_rng(n_genes)
    return rng.normal(0, spread, n_genes) + rng.normal(0, noise, (n_samples, n_genes))


def pairs_in(values):
    return list(map(tuple, copies_within(values).tolist()))


def test_spearman_matches_scipy_with_ties():
    values = np.rint(study(200))
    found = Ranks(list(values), np.arange(200)).correlations(slice(None), slice(None))
    np.testing.assert_allclose(found, spearmanr(values.T)[0], atol=1e-5)


@pytest.mark.parametrize("n_genes", [100, 1000, 6000])
def test_rescaled_noisy_and_patchy_copies_are_found(n_genes):
    values, rng = study(n_genes), np.random.default_rng(0)
    values[5] = 3 * np.exp(values[0])
    values[6] = values[1] + rng.normal(0, 0.05, n_genes)
    values[7] = np.where(rng.random(n_genes) < 0.03, np.nan, values[2])
    assert pairs_in(values) == [(0, 5), (1, 6), (2, 7)]


def test_constant_genes_make_no_copies():
    assert pairs_in(np.hstack([study(1000) + 100, np.zeros((30, 20000))])) == []


@pytest.mark.parametrize("n_genes", [5, 40, 300, 2000])
def test_a_study_of_alike_samples_is_not_chained(n_genes):
    values = study(n_genes, spread=10, noise=0.3)
    assert np.median(spearmanr(values.T)[0]) > 0.995
    values[9] = values[3]
    assert pairs_in(values) == [(3, 9)]


def test_many_replicates_of_each_sample_are_all_found():
    values = np.repeat(study(1000, n_samples=8), 5, axis=0) + np.random.default_rng(0).normal(
        0, 0.05, (40, 1000)
    )
    assert pairs_in(values) == [(i, j) for i in range(40) for j in range(i + 1, 40) if i // 5 == j // 5]


def test_copies_are_found_however_far_apart_they_lie_in_a_large_study():
    values = study(100, n_samples=1200)
    values[[499, 500, 1199]] = values[[0, 498, 700]]
    assert pairs_in(values) == [(0, 499), (498, 500), (700, 1199)]


def copies_between(first, second):
    cohorts = [dataset_of(values, np.zeros(len(values), int)) for values in (first, second)]
    return shared_samples(cohorts).get((0, 1), [])


def test_best_matches_in_blocks_are_those_of_the_whole_matrix(monkeypatch):
    monkeypatch.setattr("genesift.data.shared_samples._BLOCK", 100)
    own, other = (np.random.default_rng(n).normal(size=(n, 8)) for n in (31, 20))
    best, whole = _Best.of(own, other), own @ other.T
    assert np.array_equal(best.matches, whole.argmax(axis=1))
    assert np.array_equal(best.is_mutual, whole.argmax(axis=0)[best.matches] == np.arange(31))
    assert np.allclose([best.runner_up, best.winner], np.sort(whole)[:, -2:].T)


def test_copies_between_two_sets():
    values = study(800)
    values[1] = values[0]
    assert copies_between(values[:20], np.vstack([values[20:], values[4] + 1])) == [(4, 10)]
    assert copies_between(values[:20], values[[7]]) == [(7, 0)]
    assert copies_between(values[:20], values[[25]]) == []
