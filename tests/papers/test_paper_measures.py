import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from genesift import LinearSVM
from genesift.papers.measures import (
    corrected_best,
    fold_accuracies,
    fold_informedness,
    score_averaged_accuracy,
)
from genesift.papers.svm_rce.tables import level_table, table_1
from tests.papers.support import run_of
from tests.support import planted


def test_averaging_scores_is_not_averaging_accuracies():
    margins = np.array([[3.0, -1, 1], [-1, 3, 1], [-1, -1, -3]])
    scores, y = np.stack([-margins, margins], axis=-1), np.array([1, 1, 1])
    assert score_averaged_accuracy(y, scores) == pytest.approx(2 / 3)
    folds = np.array([[0, 0, 1], [2, 3, 3], [4, 5, 4]])
    assert fold_accuracies(y, scores, folds).tolist() == [0.5, 1, 0, 1, 0, 0]


def test_informedness_of_two_classes_is_adjusted_balanced_accuracy_by_fold():
    scores, y = np.random.default_rng(0).normal(size=(2, 24, 2)), np.arange(24) % 2
    folds = np.arange(48).reshape(2, 24) // 6
    predictions = scores.argmax(axis=-1).reshape(8, 6)
    expected = np.mean([balanced_accuracy_score(y[:6], fold, adjusted=True) for fold in predictions])
    assert fold_informedness(y, scores, folds) == pytest.approx(expected)


def test_a_class_that_a_fold_lacks_does_not_lower_informedness():
    y, folds = np.array([0, 1, 2, 0, 1, 0]), np.array([[0, 0, 0, 1, 1, 2]])
    assert fold_informedness(y, np.eye(3)[y][None], folds) == 1


def test_the_best_of_many_on_noise_is_corrected_to_chance():
    flattered, corrected = [], []
    for seed in range(6):
        X, y = planted(seed, n_samples=40, n_genes=100, n_markers=0)
        run = run_of(X, y, gene_counts=list(range(1, 16)), cv={"folds": 4, "repeats": 1})
        flattered.append(run.performance["accuracy"].max())
        corrected.append(corrected_best(run, run.performance.index, balanced=False))
    assert np.mean(flattered) > 0.6
    assert np.mean(corrected) == pytest.approx(0.5, abs=0.06)


def test_table_1_takes_a_level_only_if_it_has_about_the_published_size():
    selector = {"name": "svm_rce", "n_genes": 40, "n_clusters": 2, "report_levels": True}
    run = run_of(*planted(), selectors=[selector], gene_counts=[8, 36])
    table = table_1({"simulated": run}, {"simulated": {"svm_rce": [[8, 90], [36, 90]]}})
    assert table["subset"].tolist() == ["8", "clusters_2"]


def test_cluster_accuracy_is_measured_on_the_workflows_own_clusters():
    selector = {"name": "svm_rce", "n_genes": 40, "n_clusters": 4, "final_clusters": 1, "report_levels": True}
    run = run_of(*planted(effect=1), selectors=[selector | {"prefilter": 80}], cv={"folds": 3, "repeats": 1})
    accuracies = []
    for fold, genes in zip(run.folds, run.outcome.subsets("svm_rce", "clusters_1"), strict=False):
        fitted, columns = run.refit("svm_rce", fold)
        assert set(columns[fitted.levels_[-1].genes]) == set(genes)
        train, test = fold.train_and_test(run.dataset, genes)
        y = run.dataset.y
        accuracies.append(LinearSVM().fit(train, y[fold.split.train]).score(test, y[fold.split.test]))
    levels = level_table(run, "svm_rce").set_index("n_clusters")
    assert levels["cluster_accuracy"][1] == pytest.approx(np.mean(accuracies))
