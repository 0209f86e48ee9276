"""REDISC and RELIC, against the paper's definitions written out."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_selection import f_classif

from genesift import REDISC, RELIC
from tests.estimators.problems import problems, ranked
from tests.support import planted, z_scored

deltas = st.sampled_from([0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0])


def slow_errors(gene, y):
    """The samples that a gene gets wrong, in exact arithmetic."""
    values = np.array([Fraction(value) for value in gene])
    means = [values[y == k].mean() for k in np.unique(y)]
    if len(means) == 2:
        return set(np.flatnonzero((means[1] - means[0]) * (values - values.mean()) * (2 * y - 1) <= 0))
    gaps = np.abs(values[:, None] - means)
    return {i for i, k in enumerate(y) if (gaps[i] <= gaps[i, k]).sum() > 1}


def slow_redisc(X, y, delta):
    errors, f = [slow_errors(gene, y) for gene in X.T], f_classif(X, y)[0]
    order = sorted(range(len(errors)), key=lambda j: (len(errors[j]), -f[j]))
    kept = []
    for gene in order:
        discs = (len(errors[k] & errors[gene]) / len(errors[k]) if errors[k] else 1 for k in kept)
        if 1 - Fraction(len(errors[gene]), len(y)) > Fraction(1, len(set(y))) and all(
            d <= delta for d in discs
        ):
            kept.append(gene)
    return kept or order[:1], order


def slow_relic(X, y, delta):
    correlations, kept = np.abs(np.atleast_2d(np.corrcoef(X.T))), []
    for gene in range(X.shape[1]):
        if (correlations[gene, kept] <= delta).all():
            kept.append(gene)
    order = np.argsort(-f_classif(X, y)[0]).tolist()
    return [gene for gene in order if gene in kept], order


def assert_same(selector, kept, order):
    assert selector.n_survivors_ == selector.get_support().sum() == len(kept)
    assert ranked(selector) == kept + [gene for gene in order if gene not in kept]


@given(problems(), deltas)
def test_redisc_matches_the_slow_version(problem, delta):
    assert_same(REDISC(delta=delta).fit(*problem), *slow_redisc(*problem, delta))


def test_redisc_with_hundreds_of_survivors():
    X, y = planted(n_samples=70, n_genes=500, effect=1)
    kept, order = slow_redisc(X, y, 0.7)
    assert 150 < len(kept) < 400
    assert_same(REDISC().fit(X, y), kept, order)


@given(problems(tied=True))
def test_a_sample_on_the_threshold_is_wrong_with_or_without_z_scoring(problem):
    X, y = problem
    expected = [1 - len(slow_errors(gene, y)) / len(y) for gene in X.T]
    assert REDISC().fit(X, y).accuracies_ == pytest.approx(expected)
    assert REDISC().fit(z_scored(X), y).accuracies_ == pytest.approx(expected)


def test_two_classes_are_split_at_the_grand_mean():
    gene = np.array([[0.0], [1], [2], [3], [4]])
    assert REDISC().fit(gene, [0, 0, 1, 1, 1]).accuracies_ == [0.8]


def test_a_faultless_gene_makes_every_other_redundant():
    X, y = planted()
    X[:, 9] += 50 * y
    assert REDISC(delta=0.9).fit(X, y).get_support(indices=True).tolist() == [9]


def test_the_best_gene_stands_alone_if_none_beats_chance():
    X = np.array([[0.0, 0], [5, 5], [1, 2], [5, 5]])
    selector = REDISC().fit(X, [0, 0, 1, 1])
    assert selector.accuracies_.max() == 0.5
    assert selector.get_support().tolist() == [False, True]


@given(problems(max_genes=900), deltas)
def test_relic_matches_the_slow_version(problem, delta):
    assert_same(RELIC(delta=delta).fit(*problem), *slow_relic(*problem, delta))


@pytest.mark.parametrize("shared", [0, 0.8])
@pytest.mark.parametrize("delta", [0.7, 0.9])
def test_relic_on_many_samples_finds_genes_that_are_alike_only_in_the_last_ones(shared, delta):
    X, y = planted(n_samples=400, n_genes=500)
    X[300:, 250:] = X[300:, :250] * np.linspace(0, 8, 250)
    X[300:, 150:250] *= 5
    X += shared * X[:, :1]
    kept, order = slow_relic(X, y, delta)
    assert len(kept) < 450
    assert_same(RELIC(delta=delta).fit(X, y), kept, order)


@pytest.mark.parametrize("n_samples", [60, 400])
@pytest.mark.parametrize("position", [1, 299])
@pytest.mark.parametrize("margin", [-1e-11, 1e-11])
def test_relic_is_exact_at_the_threshold(position, margin, n_samples):
    X, y = planted(n_samples=n_samples, n_markers=0)
    X[:, position] -= 2 * X[:, 0]
    r = abs(np.corrcoef(X[:, 0], X[:, position])[0, 1])
    assert RELIC(delta=r + margin).fit(X, y).get_support()[position] == (margin > 0)


@pytest.mark.parametrize("selector", [REDISC, RELIC])
def test_a_studys_subsets_hold_survivors_only(selector):
    fitted = selector(n_features_to_select=200, delta=0.3).fit(*planted(effect=1))
    own = fitted.n_survivors_
    assert 2 < own < 200
    assert fitted.subset_sizes([2, 200]) == {"2": 2, "200": own, "own": own}
