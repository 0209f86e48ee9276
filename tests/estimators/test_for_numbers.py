"""The estimators for a number and for survival, against obvious versions."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from genesift import Correlation, RegressionLasso, RidgeSearch, ShrunkenRidge
from genesift.selectors.ridges import best_ridge
from genesift.targets.survival import Survival
from tests.signature.test_outcome_measures import efron

RNG = np.random.default_rng(0)
X = RNG.normal(size=(120, 200))
SCORE = X[:, :4] @ [1, -1, 1, -1]
NUMBER = SCORE + RNG.normal(size=120)
SURVIVAL = Survival(np.ceil(RNG.exponential(9 * np.exp(-SCORE))), RNG.random(120) < 0.8, 1)


@pytest.mark.parametrize("y", [NUMBER, SURVIVAL.records()], ids=["number", "survival"])
@pytest.mark.parametrize("selector", [Correlation, RegressionLasso, RidgeSearch])
def test_planted_genes_are_recovered_and_a_constant_one_is_last(selector, y):
    ranking = selector(15).fit(np.column_stack([X, np.ones(120)]), y).ranking_
    assert ranking[:4].max() <= 15 and ranking[-1] == 201


def test_the_lasso_for_a_number_is_scikit_learns():
    lasso = RegressionLasso(12).fit(X, NUMBER)
    assert lasso.coef_[0] == pytest.approx(
        Lasso(lasso.penalties_[-1], tol=1e-10).fit(X, NUMBER).coef_, abs=3e-3
    )


def test_the_lasso_for_a_number_stays_at_its_optimum_to_the_end_of_the_path():
    rng = np.random.default_rng(0)
    genes, number = rng.normal(size=(40, 300)), rng.normal(size=40)
    lasso = RegressionLasso(None).fit(genes, number)
    weights, residuals = lasso.coef_[0], number - genes @ lasso.coef_[0]
    slopes = (residuals - residuals.mean()) @ genes / 40 / lasso.penalties_[-1]
    assert slopes[weights != 0] == pytest.approx(np.sign(weights[weights != 0]), abs=0.01)
    assert np.abs(slopes).max() < 1.01


def test_coxs_lasso_meets_the_conditions_of_its_optimum():
    strata = np.arange(120) % 2
    lasso = RegressionLasso(8).fit(X[:, :30], SURVIVAL.within(strata).records())
    weights, penalty, sample = (
        lasso.coef_[0],
        lasso.penalties_[-1],
        (X[:, :30], SURVIVAL.time, SURVIVAL.event, strata),
    )
    slopes = np.array(
        [efron(weights + step, *sample) - efron(weights - step, *sample) for step in 1e-5 * np.eye(30)]
    )
    slopes /= 2e-5 * 120 * penalty
    assert slopes[weights != 0] == pytest.approx(np.sign(weights[weights != 0]), abs=0.01)
    assert np.abs(slopes).max() < 1.01


def test_the_ridges_penalty_is_the_one_that_leaving_out_favours():
    genes, y = X[:40, :20] - X[:40, :20].mean(axis=0), NUMBER[:40]
    shares = np.array([0.01, 0.3, 30])
    penalty, duals, explained = best_ridge(genes @ genes.T, y, shares)
    penalties = shares * np.square(genes).sum() / 40
    misses = [
        np.square(cross_val_predict(Ridge(own), genes, y, cv=LeaveOneOut()) - y).mean() for own in penalties
    ]
    assert (penalty, explained) == pytest.approx((penalties[np.argmin(misses)], 1 - min(misses) / y.var()))
    assert duals @ genes == pytest.approx(Ridge(penalty).fit(genes, y).coef_)


@pytest.mark.parametrize("n_genes", [10, 200])
def test_the_shrunken_ridge_is_a_ridge_at_its_least_squares_length(n_genes):
    genes = X[:, :n_genes]
    plain = Ridge(2 * 120 * genes.var(axis=0).mean()).fit(genes, NUMBER).predict(genes)
    expected = np.polyval(np.polyfit(plain, NUMBER, 1), plain)
    assert ShrunkenRidge(2).fit(genes, NUMBER).predict(genes) == pytest.approx(expected)


def test_the_search_passes_over_a_copy_and_works_on_many_samples():
    genes = np.random.default_rng(1).normal(size=(900, 60))
    genes[:, 2] = genes[:, 0] + 0.05 * genes[:, 2]
    assert RidgeSearch(2).fit(genes, 1.3 * genes[:, 0] + genes[:, 1]).get_support()[1]
