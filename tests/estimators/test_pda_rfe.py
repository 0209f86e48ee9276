import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from genesift import PDARFE
from tests.estimators.svm_reference import reference_elimination
from tests.support import planted


@given(
    seed=st.integers(0, 10**6),
    n_samples=st.integers(7, 50),
    n_genes=st.integers(1, 80),
    step=st.sampled_from([0.1, 1, 5]),
    ridge=st.sampled_from([0.1, 1.0, 300.0]),
)
def test_two_classes_use_the_penalised_discriminant(seed, n_samples, n_genes, step, ridge):
    X, y = planted(seed, n_samples, n_genes, n_markers=1)
    means = np.array([X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)])

    def squared_weights(genes):
        within = (X - means[y])[:, genes]
        return (
            np.linalg.solve(within.T @ within + ridge * np.eye(len(genes)), (means[1] - means[0])[genes]) ** 2
        )

    ranking = PDARFE(step=step, ridge=ridge).fit(X, y).ranking_
    assert list(ranking.argsort()) == reference_elimination(X, y, step, squared_weights)


def test_more_classes_sum_the_one_vs_rest_regressions():
    X, y = planted(n_samples=40, n_genes=90, n_classes=4)

    def squared_weights(genes):
        return (Ridge(alpha=5).fit(X[:, genes], np.eye(4)[y]).coef_ ** 2).sum(axis=0)

    ranking = PDARFE(ridge=5).fit(X, y).ranking_
    assert list(ranking.argsort()) == reference_elimination(X, y, 0.1, squared_weights)


def test_the_ridge_must_be_positive():
    with pytest.raises(ValueError, match="ridge must be positive"):
        PDARFE(ridge=0).fit(*planted())
