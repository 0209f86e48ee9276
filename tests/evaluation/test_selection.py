import sys

import numpy as np
import pytest
from sklearn.feature_selection import RFE, SelectFromModel, f_classif
from sklearn.linear_model import RidgeClassifier

from genesift import TTest
from genesift.errors import InputError
from genesift.evaluation.in_memory import evaluate
from genesift.evaluation.subsets import prefilter_size
from tests.support import dataset_of, planted, study_of

X, y = planted(n_genes=40, effect=0.8)
DATASET = dataset_of(X, y)
Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


def ridge_rfe():
    return RFE(RidgeClassifier(), step=10)


from_model = SelectFromModel(RidgeClassifier(), threshold=-np.inf)


def final_selection(**selector):
    study = study_of(
        selectors=[{"name": "mine", **selector}],
        extractors=["none"],
        normalise="profile",
        cv={"folds": 2, "repeats": 1},
    )
    return evaluate(DATASET, study).final["mine"]


@pytest.fixture
def this_module(monkeypatch):
    monkeypatch.setitem(sys.modules, "my_module", sys.modules[__name__])


def test_a_plug_in_is_ranked_by_its_scores():
    selection = final_selection(estimator="sklearn.feature_selection.SelectKBest")
    assert list(selection.ranking) == list(np.argsort(-f_classif(X, y)[0]))


def test_a_plug_in_whose_ranks_tie_is_refitted_for_each_count(this_module):
    selection = final_selection(estimator="my_module.ridge_rfe")
    for count in (3, 6):
        expected = ridge_rfe().set_params(n_features_to_select=count).fit(Z, y).get_support(indices=True)
        assert sorted(selection.subsets[str(count)]) == list(expected)
    assert set(selection.ranking[:3]) == set(selection.subsets["3"])


def test_a_plug_in_may_offer_only_its_support(this_module):
    weights = np.abs(RidgeClassifier().fit(Z, y).coef_).ravel()
    assert set(final_selection(estimator="my_module.from_model").subsets["3"]) == set(
        np.argsort(-weights)[:3]
    )


def test_a_plug_in_that_cannot_be_imported_is_named():
    with pytest.raises(InputError, match=r"no_such\.Thing"):
        final_selection(estimator="no_such.Thing")


def test_a_prefilter_limits_a_selector_to_the_top_genes():
    ranking, by_t = (
        final_selection(method="svm_rfe", prefilter=8).ranking,
        np.argsort(TTest().fit(X, y).ranking_),
    )
    assert set(ranking[:8]) == set(by_t[:8])
    assert list(ranking[8:]) == list(by_t[8:])


def test_only_costly_selectors_on_large_data_get_a_prefilter_by_default():
    cheap, costly, opted_out = study_of(
        selectors=["t_test", "rsgsa", {"name": "dkbcgs", "prefilter": "none"}]
    )["selectors"][:3]
    assert [prefilter_size(step, (285, 57_736)) for step in (cheap, costly, opted_out)] == [None, 2000, None]
    assert prefilter_size(costly, (72, 12_582)) is None
