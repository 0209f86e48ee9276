from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from genesift.classifiers.rbf_svm import double_rbf
from genesift.kernels.hinge_svm import pairwise_scores
from genesift.papers.dkbcgs.search import Search, search
from tests.papers.support import run_of
from tests.support import planted

GRID = {"gamma": [0.01, 0.1], "c": [0.5, 0.9], "C": [1, 100], "neighbours": [1, 5]}


@given(seed=st.integers(0, 10**6), n_classes=st.integers(2, 4), n_genes=st.integers(2, 20))
def test_the_machine_is_svcs(seed, n_classes, n_genes):
    X, y = planted(seed, 48, n_genes, n_classes, n_markers=2, effect=1.5)
    gram, penalties = double_rbf(X, X, 0.05, 1, 0.5), np.array([0.1, 1, 100])
    for C, scores in zip(penalties, pairwise_scores(gram, y[:36], n_classes, penalties), strict=True):
        svc = SVC(C=C, kernel="precomputed", decision_function_shape="ovo").fit(gram[:36, :36], y[:36])
        outputs = svc.decision_function(gram[36:, :36])
        is_clear = np.abs(outputs).reshape(12, -1).min(axis=1) > 0.01  # both stop near the optimum
        expected = svc.set_params(decision_function_shape="ovr").decision_function(gram[36:, :36])
        if n_classes == 2:
            scores, expected = scores[:, 1], (outputs > 0) + outputs / (3 * np.abs(outputs) + 3)
        np.testing.assert_allclose(scores[is_clear], expected[is_clear], atol=0.005)


@pytest.mark.parametrize(("scheme", "n_classes"), [("k_fold", 2), ("select_on_all", 3)])
def test_the_search_predicts_as_the_studys_classifiers_would(scheme, n_classes):
    X, y = planted(n_samples=30, n_genes=80, n_classes=n_classes, effect=1)
    run = run_of(X, y, gene_counts=[3, 50], cv={"scheme": scheme, "folds": 3, "repeats": 2})
    searches = search(run, GRID).searches
    kernels = product(GRID["c"], GRID["C"])
    classifiers = {
        "rbf_svm": [
            {"kernel": "double_rbf", "gamma": 0.01, "gamma2": 0.1, "c": c, "C": C} for c, C in kernels
        ],
        "knn": [{"n_neighbors": k} for k in GRID["neighbours"]],
    }
    for (name, settings), count in product(classifiers.items(), [3, 50]):
        steps = [{"name": f"s{i}", "method": name} | each for i, each in enumerate(settings)]
        steps = [step | {"class_weight": None} if name == "rbf_svm" else step for step in steps]
        plain = run_of(X, y, gene_counts=[count], cv=run.study["cv"], classifiers=steps)
        expected = np.array([plain.scores("t_test", count, step["name"]).argmax(axis=-1) for step in steps])
        assert (searches[name, "t_test"].scores[count - 1].argmax(axis=-1) == expected).mean() > 0.99


def test_of_equally_accurate_points_the_one_with_fewest_genes_is_best():
    y, scores = np.array([0, 1]), np.zeros((3, 2, 1, 2, 2))
    scores[1, 1] = scores[2, 0] = np.eye(2)
    assert Search([1, 2, 3], ["a", "b"], y, scores).best == (1, 1)
