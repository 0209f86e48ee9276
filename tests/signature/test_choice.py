import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from scipy.stats import binomtest

from genesift.evaluation.in_memory import evaluate
from genesift.model.calibration import fit_sharpness
from genesift.signature.choice import Contest, choose
from genesift.signature.interval import accuracy_interval
from genesift.signature.permutation import permuted_scores, shuffle_labels
from genesift.signature.summary import p_value
from tests.support import dataset_of, planted, study_of


def contest_of(correct, y, tiers, groups=None):
    groups = np.arange(len(y)) if groups is None else groups
    return Contest(list(range(len(correct))), y, groups, correct, np.array(tiers))


def obvious_winner(correct, y, tiers):
    classes = np.unique(y)
    accuracy = [round(np.mean([row[y == k].mean() for k in classes]), 12) for row in correct]
    best = correct[np.argmax(accuracy)]
    error = np.sqrt(sum(best[y == k].var() / (y == k).sum() for k in classes)) / len(classes)
    close = [i for i in range(len(correct)) if accuracy[i] >= max(accuracy) - error - 1e-9]
    return min(close, key=lambda i: (tiers[i], -accuracy[i]))


@given(st.integers(0, 9999), st.integers(2, 4))
def test_the_rule_on_weights_is_the_obvious_rule_on_repeated_samples(seed, n_classes):
    rng = np.random.default_rng(seed)
    y, weights = np.arange(30) % n_classes, np.append(np.ones(4, dtype=int), rng.integers(0, 3, 26))
    correct, tiers = rng.binomial(3, 0.8, (15, 30)) / 3, rng.integers(0, 5, 15)
    expected = obvious_winner(np.repeat(correct, weights, axis=1), np.repeat(y, weights), tiers)
    assert contest_of(correct, y, tiers).winners(weights[None])[0] == expected


def test_the_best_of_many_coins_is_corrected_to_chance():
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    choices = [choose(contest_of(rng.integers(0, 2, (100, 60)) * 1.0, y, [0] * 100), 0) for _ in range(20)]
    assert np.mean([choice.uncorrected for choice in choices]) > 0.63
    assert np.mean([choice.balanced_accuracy for choice in choices]) == pytest.approx(0.5, abs=0.03)
    assert not any(choice.is_usable for choice in choices)


def test_copies_of_samples_do_not_narrow_the_interval():
    y, correct = np.arange(40) % 2, np.random.default_rng(0).binomial(1, 0.8, (10, 40)) * 1.0
    single = choose(contest_of(correct, y, [0] * 10), 0)
    doubled = choose(contest_of(np.tile(correct, 2), np.tile(y, 2), [0] * 10, np.tile(np.arange(40), 2)), 0)
    assert (doubled.ci_low, doubled.ci_high) == pytest.approx((single.ci_low, single.ci_high))


def test_baselines_nonlinear_classifiers_and_large_subsets_are_no_candidates():
    study = study_of(
        gene_counts=[3, 20], max_genes=10, classifiers=["knn", "linear_svm"], extractors=["none"]
    )
    contest = Contest.of(evaluate(dataset_of(*planted()), study), study)
    assert contest.pipelines == [("t_test", "3", "none", "linear_svm")]


def test_the_interval_is_wilsons():
    expected = binomtest(32, 40).proportion_ci(method="wilson")
    assert accuracy_interval(0.8, np.array([20, 20]), inflation=1) == pytest.approx(expected, abs=1e-4)


def test_calibration_recovers_the_true_sharpness_whatever_the_class_sizes():
    rng, y = np.random.default_rng(0), (np.arange(20_000) < 3000).astype(int)
    difference = rng.normal(2.0 * y - 1)  # under equal priors, the log odds are twice this
    sharpness = fit_sharpness(np.column_stack([-difference, difference])[None], y)
    assert softmax(sharpness * np.array([-1, 1]))[1] == pytest.approx(1 / (1 + np.exp(-2)), abs=0.01)


def test_labels_are_shuffled_within_mixed_groups_and_among_pure_ones():
    groups, y = np.repeat(np.arange(12), 2), np.array([0, 1] * 6 + [0] * 6 + [1] * 6)
    shuffles = np.array([shuffle_labels(y, groups, np.random.default_rng(seed)) for seed in range(30)])
    per_group = shuffles.reshape(30, 12, 2).sum(axis=2)
    assert (per_group[:, :6] == 1).all()
    assert (np.sort(per_group[:, 6:]) == [0, 0, 0, 2, 2, 2]).all()
    assert shuffles.std(axis=0).all()


def test_permutations_destroy_the_signal_and_do_not_depend_on_their_job():
    dataset, study = dataset_of(*planted()), study_of(extractors=["none"])
    scores = permuted_scores(dataset, study, range(6))
    assert np.mean(scores) == pytest.approx(0.5, abs=0.08)
    assert permuted_scores(dataset, study, [4]) == [scores[4]]
    assert (p_value(0.95, scores), p_value(min(scores), scores)) == (1 / 7, 1)
