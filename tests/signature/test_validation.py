import numpy as np
import pytest

from genesift.errors import InputError
from genesift.signature.external import validate, validation_summary
from tests.signature.test_model import study_on
from tests.support import dataset_of, planted
from tests.workflow.harness import write_cohort

X, y = planted(n_samples=80, effect=4)
TRAINING = dataset_of(X[:60], y[:60])


def summary_of(source):
    return validation_summary(validate(study_on(TRAINING)[0], TRAINING, {"validation": source}))


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_labels_match_whatever_their_case_and_other_classes_are_not_scored(tmp_path):
    labels = ["unheard of", *np.where(y[61:], " Class_1", "CLASS_0")]
    summary = summary_of(write_cohort(tmp_path, "new", X[60:], labels))
    assert (summary["n_samples"], summary["n_scored"], summary["n_correct"]) == (20, 19, 19)
    assert summary["other_labels"] == {"unheard of": 1}


def test_labels_that_match_no_class_are_an_error(tmp_path):
    with pytest.raises(InputError, match="none of the classes"):
        summary_of(write_cohort(tmp_path, "new", X[60:], np.where(y[60:], "ill", "well")))


def test_samples_without_labels_are_predicted_and_not_scored(tmp_path):
    write_cohort(tmp_path, "new", X[60:], y[60:])
    assert summary_of({"expression": "new.csv"}) == {
        "n_samples": 20,
        "n_scored": 0,
        "copies": {},
        "other_labels": {},
    }


def test_a_failed_sample_is_left_out_and_one_class_has_no_balanced_accuracy(tmp_path):
    values = np.vstack([np.zeros(300), X[61:]])
    summary = summary_of(write_cohort(tmp_path, "new", values, np.where(y[60:], "class_1", "misspelt")))
    assert (summary["n_samples"], summary["n_scored"]) == (19, y[61:].sum())
    assert "balanced_accuracy" not in summary
