import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genesift import SVMRFE
from genesift.selectors.schedule import shrinking_sizes
from tests.estimators.svm_reference import reference_elimination, reference_machines
from tests.support import planted


def assert_matches_refitting(X, y, step, C=1.0):
    def squared_weights(genes):
        return (reference_machines(X[:, genes], y, C)[0] ** 2).sum(axis=0)

    ranking = SVMRFE(step=step, C=C).fit(X, y).ranking_
    assert list(ranking.argsort()) == reference_elimination(X, y, step, squared_weights)


@given(
    seed=st.integers(0, 10**6),
    n_samples=st.integers(8, 50),
    n_genes=st.integers(1, 70),
    n_classes=st.integers(2, 4),
    step=st.sampled_from([0.1, 0.5, 1, 7]),
    C=st.sampled_from([0.05, 1.0, 20.0]),
)
def test_matches_refitting_from_scratch(seed, n_samples, n_genes, n_classes, step, C):
    assert_matches_refitting(*planted(seed, n_samples, n_genes, n_classes, 1, effect=1), step, C)


def test_unscaled_genes():
    X, y = planted(n_samples=20, n_genes=120)
    assert_matches_refitting(X * np.geomspace(0.1, 1000, 120) + 5000, y, step=1)


@pytest.mark.parametrize("step", [1, 0.3])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_of_two_copies_the_earlier_ranks_higher(step, n_classes):
    X, y = planted(n_samples=30, n_genes=45, n_classes=n_classes)
    ranking = SVMRFE(step=step).fit(np.c_[X, X], y).ranking_
    assert (ranking[:45] < ranking[45:]).all()


def test_the_ranking_does_not_depend_on_how_many_are_wanted():
    X, y = planted()
    assert np.array_equal(SVMRFE(1).fit(X, y).ranking_, SVMRFE(200).fit(X, y).ranking_)


def test_a_fraction_is_a_share_of_those_remaining():
    assert list(shrinking_sizes(100, 20, 0.29)) == [100, 71, 50, 35, 24, 20]
    assert list(shrinking_sizes(100, 85, 0.07)) == [100, 93, 86, 85]
    assert list(shrinking_sizes(3, 0, 1e-15)) == [3, 2, 1, 0]
    assert list(shrinking_sizes(5, 2, 0.1)) == [5, 4, 3, 2]
    assert list(shrinking_sizes(10, 0, 4)) == [10, 6, 2, 0]


def test_the_schedule_passes_through_the_sizes_that_yousef_et_al_report():
    assert {102, 36, 32, 11, 9, 8} <= set(shrinking_sizes(300, 0, 0.1))  # genes of SVM-RFE
    assert {32, 28, 25, 11, 9, 8, 6, 3, 2} <= set(shrinking_sizes(100, 2, 0.1))  # clusters of SVM-RCE


@pytest.mark.parametrize("bad", [{"step": 0}, {"step": 1.5}, {"step": "half"}, {"C": -1}])
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        SVMRFE(**bad).fit(*planted())
