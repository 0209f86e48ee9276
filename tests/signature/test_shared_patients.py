"""A patient who is on both sides must not make noise look like a signature."""

import numpy as np
import pandas as pd
import pytest

import genesift
from genesift.data.shared_samples import shared_samples
from genesift.errors import InputError
from tests.support import dataset_of

QUICK = {
    "selectors": ["t_test"],
    "extractors": ["none"],
    "gene_counts": [10],
    "gene_sets": [],
    "progress": False,
}
KEYS = QUICK | {"label": "class", "scale": "log", "cv": {"folds": 5, "repeats": 1}}


def cohort(name, lanes, noise=0.3, population=0):
    """Thirty patients whose labels mean nothing."""
    patients, rng = np.repeat(np.arange(30), lanes), np.random.default_rng(ord(name))
    logs = np.random.default_rng(population).normal(8, 1, (30, 300))[patients]
    values = pd.DataFrame(logs + rng.normal(0, noise, logs.shape)).add_prefix("G").add_prefix(name, axis=0)
    sheet = {"class": np.where(patients % 2, "ill", "well"), "patient": [f"P{code}" for code in patients]}
    return {"name": name, "expression": values, "samples": pd.DataFrame(sheet, values.index)}


def validation_of(training, new):
    result = genesift.run_study(training["expression"], training["samples"], validation=new, **KEYS)
    return result.summary["validation"]


@pytest.mark.parametrize(
    ("lanes", "other_lanes", "noise"), [(2, 1, 0.3), (1, 2, 0.3), (3, 2, 0.3), (1, 1, 1.6)]
)
def test_a_training_patient_is_not_scored_or_left_out(lanes, other_lanes, noise):
    first, second = cohort("a", lanes, noise), cohort("b", other_lanes, noise)
    assert validation_of(first, second)["n_scored"] == 0
    summary = genesift.run_study(cohorts=[first, second], **KEYS).summary
    assert (summary["usable"], summary["n_groups"]) == (False, 30)
    assert "not the accuracy in a new cohort" in summary["answer"]


def test_other_patients_with_the_same_numbers_are_not_taken_for_them():
    first, second = cohort("a", 2), cohort("b", 2, population=1)
    assert validation_of(first, second)["n_scored"] == 60
    assert genesift.run_study(cohorts=[first, second], **KEYS).summary["n_cohorts_left_out"] == 2


def test_cohorts_that_name_their_classes_differently_are_refused():
    first, second = cohort("a", 1), cohort("b", 1, population=1)
    second["samples"] = second["samples"].replace({"ill": "TB", "well": "LTBI"})
    with pytest.raises(InputError, match="shares no class with the others"):
        genesift.run_study(cohorts=[first, second], **KEYS)


def test_cohorts_need_a_panel_of_two_genes():
    with pytest.raises(InputError, match="a panel needs 2 to 200 genes"):
        genesift.run_study(cohorts=[cohort("a", 1), cohort("b", 1, population=1)], max_genes=1, **KEYS)


@pytest.mark.parametrize("n_genes", [120, 400])
def test_twins_are_found_among_three_cohorts_with_more_or_fewer_samples_than_genes(n_genes):
    rng = np.random.default_rng(0)
    patients = rng.normal(size=(3, 150, n_genes))
    patients[2, :3] = patients[0, 10:13]
    cohorts = [dataset_of(own + rng.normal(0, 0.2, own.shape), np.arange(150) % 2) for own in patients]
    assert shared_samples(cohorts) == {(0, 2): [(10, 0), (11, 1), (12, 2)]}
