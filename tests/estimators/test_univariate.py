"""The scores that look at one gene at a time, against SciPy, scikit-learn and their definitions."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from scipy import integrate, stats
from sklearn.feature_selection import f_classif

from genesift import FisherScore, KLDivergence, KruskalWallis, TTest
from genesift.selectors.training_set import TrainingSet
from tests.estimators.problems import problems, ranked
from tests.support import planted


@given(problems(max_classes=2))
def test_t_test_is_welchs(problem):
    X, y = problem
    expected = stats.ttest_ind(X[y == 0], X[y == 1], equal_var=False).statistic
    assert TTest().fit(X, y).scores_ == pytest.approx(np.abs(expected))


def test_t_test_is_the_f_test_with_more_classes():
    X, y = planted(n_classes=4)
    assert TTest().fit(X, y).scores_ == pytest.approx(f_classif(X, y)[0])


@given(problems())
def test_fisher_score_is_the_textbook_ratio(problem):
    X, y = problem
    classes = [X[y == k] for k in np.unique(y)]
    between = sum(len(rows) * (rows.mean(axis=0) - X.mean(axis=0)) ** 2 for rows in classes)
    within = sum(len(rows) * rows.var(axis=0) for rows in classes)
    assert FisherScore().fit(X, y).scores_ == pytest.approx(between / within)


@given(problems() | problems(tied=True))
def test_kruskal_wallis_is_scipys(problem):
    X, y = problem
    expected = stats.kruskal(*(X[y == k] for k in np.unique(y))).statistic
    assert KruskalWallis().fit(X, y).scores_ == pytest.approx(expected, abs=1e-9)


def test_kruskal_wallis_across_blocks_of_genes():
    X, y = planted(n_genes=1100)
    expected = stats.kruskal(X[y == 0], X[y == 1]).statistic
    assert KruskalWallis().fit(X, y).scores_ == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_kl_divergence_is_the_integral(n_classes):
    X, y = planted(n_genes=4, n_markers=3, n_classes=n_classes, effect=1.5)
    X[y == 0, 0] = 0.5  # the floor applies here
    grid = np.linspace(-30, 30, 20001)
    for gene, score in zip(X.T, KLDivergence(variance_floor=0.05).fit(X, y).scores_, strict=True):
        classes = [gene[y == k] for k in range(n_classes)]
        logs = [stats.norm.logpdf(grid, v.mean(), max(v.var(), 0.05 * gene.var()) ** 0.5) for v in classes]
        pairs = [
            integrate.trapezoid((np.exp(a) - np.exp(b)) * (a - b), grid) for a, b in combinations(logs, 2)
        ]
        assert score == pytest.approx(np.mean(pairs))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("selector", [TTest, FisherScore, KruskalWallis, KLDivergence])
def test_a_gene_that_varies_only_between_classes_wins(selector):
    X, y = planted()
    X[:, 20] = 0.1 + 0.2 * y
    assert ranked(selector().fit(X, y))[0] == 20


def test_a_large_offset_costs_no_accuracy():
    X, y = planted()
    assert TTest().fit(X + 1e8, y).scores_ == pytest.approx(TTest().fit(X, y).scores_, abs=1e-5)


@given(problems(tied=True))
def test_ties_go_to_the_larger_f_and_then_the_earlier_column(problem):
    X, y = problem
    data = TrainingSet.of(np.hstack([X, X]), y)
    first, second = data.X[0] > 2, data.X[1]
    expected = sorted(range(data.n_genes), key=lambda j: (not first[j], -second[j], -data.f_statistic[j], j))
    assert list(data.best_first(first, second)) == expected
