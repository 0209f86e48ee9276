"""The four discretised scores, against a recursive discretisation scored by SciPy and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from scipy import stats
from sklearn.feature_selection import f_classif
from sklearn.metrics import mutual_info_score

from genesift import ChiSquare, GainRatio, InfoGain, SymmetricUncertainty
from tests.estimators.problems import problems, ranked
from tests.support import planted


def entropy(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return -shares @ np.log2(shares)


def mdl_cuts(x, y):
    def remaining(cut):
        return sum(side.mean() * entropy(y[side]) for side in (x <= cut, x > cut))

    cut = min(np.unique(x)[:-1], key=lambda cut: round(remaining(cut), 11), default=None)
    if cut is None:
        return []
    low, high = x <= cut, x > cut
    whole, lower, upper = (len(set(part)) * entropy(part) for part in (y, y[low], y[high]))
    cost = np.log2(len(x) - 1) + np.log2(3 ** len(set(y)) - 2) - (whole - lower - upper)
    if entropy(y) - remaining(cut) <= cost / len(x):
        return []
    return [*mdl_cuts(x[low], y[low]), cut, *mdl_cuts(x[high], y[high])]


def slow_scores(x, y):
    intervals = np.searchsorted(mdl_cuts(x, y), x)
    gain = mutual_info_score(intervals, y) / np.log(2)
    table = stats.contingency.crosstab(intervals, y).count
    return {
        ChiSquare: stats.chi2_contingency(table, correction=False).statistic,
        InfoGain: gain,
        GainRatio: gain / entropy(intervals) if intervals.any() else 0,
        SymmetricUncertainty: 2 * gain / (entropy(intervals) + entropy(y)),
    }


@given(problems(max_genes=8) | problems(tied=True))
def test_scores_match_the_slow_version(problem):
    X, y = problem
    expected = [slow_scores(gene, y) for gene in X.T]
    for selector in expected[0]:
        assert selector().fit(X, y).scores_ == pytest.approx([gene[selector] for gene in expected], abs=1e-9)


def test_a_class_between_two_others_needs_two_cuts():
    X, y = np.arange(40.0)[:, None], np.repeat([0, 1, 0], [10, 20, 10])
    by_hand = {InfoGain: 1, GainRatio: 1 / 1.5, SymmetricUncertainty: 2 / 2.5, ChiSquare: 40}
    for selector, score in by_hand.items():
        assert selector().fit(X, y).scores_ == pytest.approx([score])


@pytest.mark.parametrize("selector", [ChiSquare, InfoGain, GainRatio, SymmetricUncertainty])
def test_genes_left_whole_follow_by_f(selector):
    X, y = planted(n_classes=3)
    fitted = selector().fit(X, y)
    whole = [gene for gene in ranked(fitted) if fitted.scores_[gene] == 0]
    assert len(whole) > 200
    assert (np.diff(f_classif(X, y)[0][whole]) < 0).all()
