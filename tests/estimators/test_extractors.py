import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import decomposition
from sklearn.cross_decomposition import PLSRegression
from sklearn.svm import SVC

from genesift import PCA, PLS, RBFSVM
from tests.support import planted

problems = st.builds(planted, st.integers(0, 999), st.integers(12, 40), st.integers(6, 80), st.integers(2, 4))


def assert_same_but_for_signs(ours, theirs):
    np.testing.assert_allclose(ours * np.sign((ours * theirs).sum(axis=0)), theirs, atol=1e-5)


@given(problems)
def test_pca_agrees_with_scikit_learn(problem):
    X, _ = problem
    oracle = decomposition.PCA(0.8, svd_solver="full").fit(X[2:])
    assert_same_but_for_signs(PCA().fit(X[2:]).transform(X), oracle.transform(X))


@given(problems)
def test_pls_agrees_with_nipals(problem):
    X, y = problem
    oracle = PLSRegression(3, scale=False, tol=1e-20, max_iter=100_000).fit(X, np.eye(y.max() + 1)[y])
    assert_same_but_for_signs(PLS().fit(X, y).transform(X + 1), oracle.transform(X + 1))


@pytest.mark.parametrize("extractor", [PCA(n_components=5), PLS(n_components=5)])
def test_components_are_capped_by_rank(extractor):
    X, y = planted()
    assert extractor.fit_transform(X[:, [0, 1, 0, 1]], y).shape == (60, 2)


def test_pls_is_not_moved_by_offsets_and_finds_nothing_in_constant_genes():
    X, y = planted(n_samples=31, n_classes=3)
    np.testing.assert_allclose(PLS().fit(X + 1e5, y).components_, PLS().fit(X, y).components_, atol=1e-8)
    assert not PLS().fit(np.full(X.shape, 0.1), y).components_.any()


def test_rbf_svm_is_svc_and_its_double_kernel_mixes_two():
    X, y = planted(n_genes=10, effect=1)
    np.testing.assert_allclose(
        RBFSVM().fit(X, y).decision_function(X), SVC().fit(X, y).decision_function(X), atol=1e-2
    )
    distances = ((X[:, None] - X) ** 2).sum(axis=2)
    mixed = 0.3 * np.exp(-0.2 * distances) + 0.7 * np.exp(-0.01 * distances)
    ours = RBFSVM(kernel="double_rbf", gamma=0.2, gamma2=0.01, c=0.3).fit(X, y)
    oracle = SVC(kernel="precomputed").fit(mixed, y)
    np.testing.assert_allclose(ours.decision_function(X), oracle.decision_function(mixed), atol=1e-2)
