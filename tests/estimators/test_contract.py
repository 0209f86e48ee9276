"""What every estimator in the registry promises."""

import tracemalloc

import numpy as np
import pytest
from sklearn import config_context
from sklearn.model_selection import GroupKFold, cross_val_score, cross_validate
from sklearn.pipeline import Pipeline
from sklearn.utils.estimator_checks import check_estimator

import genesift
from genesift import registry
from genesift.registry import ESTIMATORS, EXTRACTORS
from genesift.selectors.base import GeneSelector
from tests.support import for_classes, planted, z_scored

SELECTORS, CLASSIFIERS = (for_classes(own) for own in (registry.SELECTORS, registry.CLASSIFIERS))


def make(method, **parameters):
    estimator = getattr(genesift, method.class_name)()
    defaults = estimator.get_params()
    quick = {"random_state": 0, "n_estimators": 20}
    return estimator.set_params(**{key: quick[key] for key in quick if key in defaults} | parameters)


def awkward(n_classes):
    """String labels; gene 10 is constant and gene 11 copies gene 0."""
    X, y = planted(n_genes=40, n_classes=n_classes)
    X[:, 10], X[:, 11] = 0.1, X[:, 0]
    return X, np.array(["tumour", "normal", "NA", "007"])[y]


@pytest.mark.parametrize("name", ESTIMATORS)
def test_scikit_learn_checks(name):
    check_estimator(make(ESTIMATORS[name]), on_skip=None)


@pytest.mark.parametrize("name", SELECTORS)
def test_no_selector_holds_a_number_for_each_pair_of_many_samples(name):
    X, y = np.random.default_rng(0).normal(size=(8000, 12)), (np.arange(8000) % 20 < 9).astype(int)
    selector = make(SELECTORS[name]).fit(X[:100], y[:100])
    tracemalloc.start()
    selector.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * np.count_nonzero(y) ** 2 * 0.8  # not even for the pairs of the smaller class


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_classes", [2, 4])
class TestAwkwardData:
    @pytest.mark.parametrize("name", SELECTORS)
    def test_selector_ranks_every_gene_and_a_constant_one_last(self, name, n_classes):
        X, y = awkward(n_classes)
        selector = make(SELECTORS[name], n_features_to_select=5).fit(X, y, groups=np.arange(60) // 2)
        assert sorted(selector.ranking_) == list(range(1, 41))
        assert selector.ranking_[10] == 40
        assert np.isfinite(getattr(selector, "scores_", 0)).all()
        assert selector.transform(X).shape == (60, 5)

    @pytest.mark.parametrize("name", EXTRACTORS)
    def test_extractor_gives_finite_components(self, name, n_classes):
        X, y = awkward(n_classes)
        assert np.isfinite(make(EXTRACTORS[name]).fit(X, y).transform(X)).all()

    @pytest.mark.parametrize("name", CLASSIFIERS)
    def test_classifier_learns_string_labels(self, name, n_classes):
        X, y = awkward(n_classes)
        assert make(CLASSIFIERS[name]).fit(X[:, :12], y).score(X[:, :12], y) > 0.85


@pytest.mark.parametrize("name", SELECTORS)
def test_too_large_a_gene_count_is_clamped(name):
    X, y = planted(n_samples=8, n_genes=7)
    assert make(SELECTORS[name], n_features_to_select=500).fit(X, y).get_support().all()


@pytest.mark.parametrize("name", SELECTORS)
def test_fitting_is_repeatable_and_leaves_the_data_alone(name):
    X, y = planted(n_genes=80, n_classes=3)
    first, second = (make(SELECTORS[name]).fit(X, y).ranking_ for _ in range(2))
    assert np.array_equal(first, second)
    assert np.array_equal(X, planted(n_genes=80, n_classes=3)[0])


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("name", sorted(set(SELECTORS) - {"random"}))
def test_planted_genes_are_recovered(name, n_classes):
    X, y = planted(n_samples=90, n_classes=n_classes)
    # Markers correlate through their class, and RELIC drops correlated genes whatever they mark.
    lenient = {"delta": 0.9} if name == "relic" else {}
    selector = make(SELECTORS[name], n_features_to_select=15, **lenient).fit(z_scored(X), y)
    # SVM-RCE ends with two clusters, so it can drop a third class's pair of markers early.
    assert selector.get_support()[:6].sum() >= (4 if (name, n_classes) == ("svm_rce", 3) else 5)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("name", sorted(set(SELECTORS) - {"random", "relic", "svm_rce", "rsgsa"}))
def test_column_order_does_not_matter(name, n_classes):
    X, y = planted(n_classes=n_classes, effect=1.5)
    shuffle = np.random.default_rng(1).permutation(X.shape[1])
    plain = make(SELECTORS[name], n_features_to_select=20).fit(X, y)
    shuffled = make(SELECTORS[name], n_features_to_select=20).fit(X[:, shuffle], y)
    assert np.array_equal(plain.get_support()[shuffle], shuffled.get_support())


def test_subsets_are_the_top_of_the_ranking():
    selector = genesift.TTest().fit(*planted(n_genes=7))
    order = np.argsort(-selector.scores_).tolist()
    subsets = {name: genes.tolist() for name, genes in selector.subsets([2, 50]).items()}
    assert subsets == {"2": order[:2], "50": order}


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("name", [name for name, method in CLASSIFIERS.items() if method.linear])
def test_linear_classifiers_give_probabilities(name, n_classes):
    X, y = planted(n_genes=10, n_classes=n_classes)
    classifier = make(CLASSIFIERS[name])
    assert cross_val_score(classifier, X, y, scoring="roc_auc_ovr", error_score="raise").mean() > 0.9
    probabilities = classifier.fit(X, y).predict_proba(X)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(probabilities.argmax(axis=1), classifier.predict(X))


@pytest.mark.parametrize("is_routed", [False, True])
def test_each_folds_groups_reach_a_selector_in_a_pipeline(is_routed):
    class Recorder(GeneSelector):
        def _rank(self, data):
            self.group_sizes_ = np.bincount(data.groups)
            return data.best_first()

    X, y = planted()
    groups = np.arange(60) // 3
    pipeline = Pipeline([("select", Recorder()), ("classify", genesift.ShrinkageLDA())])
    passed = (
        {"params": {"groups": groups}}
        if is_routed
        else {"groups": groups, "params": {"select__groups": groups}}
    )
    with config_context(enable_metadata_routing=is_routed):
        folds = cross_validate(pipeline, X, y, cv=GroupKFold(4), return_estimator=True, **passed)
    assert [fitted["select"].group_sizes_.tolist() for fitted in folds["estimator"]] == [[3] * 15] * 4
