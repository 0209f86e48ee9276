"""Where the panel fails: the test, the table and the answer."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import genesift
from benchmarks.subgroups import SCENARIOS, Scenario, share_named
from genesift.data.audit.levels import Division, divisions_of
from genesift.data.source import Source
from genesift.signature.shortfall import Shortfall, Units
from genesift.signature.subgroups import Subgroups
from tests.support import dataset_of, frame_of, planted

QUICK = {
    "scale": "log",
    "selectors": ["t_test"],
    "extractors": ["none"],
    "classifiers": ["shrinkage_lda"],
    "gene_counts": [6],
    "cv": {"folds": 3, "repeats": 1},
    "gene_sets": [],
    "cores": 1,
    "progress": False,
}


def test_the_chance_is_that_of_trying_every_shuffle():
    results = np.array([0, 0, 1, 4, 2, 7, 9, 16, 16, 12, 3, 15, 16, 8]) / 16
    sums = [sum(own) for own in combinations(results, 4)]
    exact = np.mean(np.array(sums) <= results[:4].sum())
    shortfall = Shortfall.of(results, np.arange(14) < 4, np.zeros(14, int), np.arange(14))
    assert shortfall.is_rarer_than(2 * exact) and not shortfall.is_rarer_than(exact / 2)
    assert shortfall.standard_errors == pytest.approx((np.mean(sums) - results[:4].sum()) / np.std(sums))


@pytest.mark.parametrize("n_inside", [3, 7, 11])
@pytest.mark.parametrize("seed", range(3))
def test_the_bound_that_spares_the_shuffles_is_never_below_the_chance(n_inside, seed):
    results = np.sort(np.r_[0, 16, np.random.default_rng(seed).integers(17, size=12)]) / 16
    results[[n_inside - 1, n_inside]] = results[[n_inside, n_inside - 1]]
    sums = np.array([sum(own) for own in combinations(results, n_inside)])
    shortfall = Shortfall.of(results, np.arange(14) < n_inside, np.zeros(14, int), np.arange(14))
    assert np.mean(sums <= results[:n_inside].sum()) <= shortfall.greatest_chance < 0.3


def test_levels_that_part_no_patient_share_their_units():
    rng, groups = np.random.default_rng(0), np.arange(120) // 3
    results, cells, levels = rng.random(120) + rng.random(40)[groups], rng.integers(2, size=120), groups % 4
    for level in range(4):
        shared = Shortfall.among(Units.of(results, cells, groups), levels == level)
        own = Shortfall.of(results, levels == level, cells, groups)
        assert np.array_equal(shared.inside, own.inside) and np.array_equal(shared.everyone, own.everyone)


def test_one_patients_samples_count_once():
    results, is_inside, cells = 1.0 * (np.arange(60) >= 15), np.arange(60) < 15, np.zeros(60, int)
    assert Shortfall.of(results, is_inside, cells, np.arange(60)).is_rarer_than(1e-3)
    assert not Shortfall.of(results, is_inside, cells, np.arange(60) // 5).is_rarer_than(1e-3)
    assert Shortfall.of(results, is_inside, cells, np.arange(60) // 15) is None


def test_a_harder_class_or_cohort_is_no_subgroup():
    cells = np.arange(80) // 40
    is_inside = np.arange(80) % 40 < np.where(cells, 4, 36)
    assert not Shortfall.of(1.0 * cells, is_inside, cells, np.arange(80)).is_rarer_than(0.05)


@pytest.mark.parametrize("name", ["1 to 5 like samples a patient", "survival", "a number"])
def test_few_studies_without_a_difference_name_one(name):
    assert share_named(SCENARIOS[name], 30) <= 0.1


@pytest.mark.parametrize("outcome", ["classes", "survival", "number"])
def test_a_failing_level_is_found_and_its_figures_differ(outcome):
    found = Subgroups(Scenario(outcome, 500, fails=True).parts(0))
    assert {(own.column, own.level) for own in found.weak} == {("column 0", "0")}
    rows = found.table.query("column == 'column 0'")
    assert rows["worse"].tolist() == [True, False, False, False] and rows["n"].sum() == 500
    assert rows["ci_high"].iloc[0] < rows.iloc[1:, 4].min()


def test_only_a_named_column_is_compared_across_cohorts():
    (part,) = Scenario(n_patients=900, n_cohorts=3).parts(0)
    hardest = Division("diagnosis", (part.cohorts == 2).astype(int), ["common", "only there"])
    unnamed, named = (
        Subgroups([replace(part, divisions=[replace(hardest, is_named=own)])]) for own in (False, True)
    )
    assert not unnamed.weak and [own.level for own in named.weak] == ["only there"]


def test_how_columns_are_divided():
    values, y = planted(n_genes=10)
    rows = np.arange(60)
    sheet = {
        "label": y,
        "age": rows + 20,
        "dose": np.array([100, 5, 20])[rows % 3],
        "HIV": np.array(["pos", "Pos ", "pos", "neg", "NA"])[rows % 5],
        "smoker": np.where(rows % 4, "", "x"),
        "tube": 9_421_742_000 + rows,
        "patient": rows // 6,
        "title": [f"tube {row}" for row in rows],
    }
    dataset = dataset_of(values, y, sheet=pd.DataFrame(sheet).astype(str))
    found = {own.column: own for own in divisions_of(dataset, Source("s", label="label"), ["hiv"])}
    assert {name: own.levels for name, own in found.items()} == {
        "HIV": ["neg", "pos"],
        "age": ["20 to 39", "40 to 59", "60 to 79"],
        "dose": ["5", "20", "100"],
        "smoker": ["x", "(empty)"],
    }
    assert found["HIV"].is_named and found["HIV"].codes[:5].tolist() == [1, 1, 1, 0, -1]
    assert found["dose"].codes[:3].tolist() == [2, 0, 1]


def clinic(seed):
    """The mimic has the markers of the disease."""
    rng = np.random.default_rng(seed)
    status = rng.permutation(np.repeat(["ill", "healthy", "mimic"], [50, 55, 15]))
    values = rng.normal(8, 1, (120, 60))
    values[status != "healthy", :6] += 2.5
    frame = frame_of(values).rename(index=lambda name: f"{name}_{seed}")
    sheet = {
        "status": status,
        "hiv": rng.choice(["yes", "no"], 120),
        "ward": np.where(status == "mimic", "B", "A"),
    }
    return {"expression": frame, "samples": pd.DataFrame(sheet, frame.index)}


def test_the_answer_names_a_merged_label_that_fails():
    classes = {"ill": ["ill"], "other": ["healthy", "mimic"]}
    keys = {"label": "status", "classes": classes, "subgroups": "HIV", "adjust_for": "none"}
    result = genesift.run_study(**clinic(0), validation=[clinic(1)], **keys, **QUICK)
    weak = [(own["cohort"], own["column"], own["level"]) for own in result.summary["weak_subgroups"]]
    assert weak == [("cross-validation", "status", "mimic"), ("validation", "status", "mimic")]
    assert "The panel does worse where status is mimic (specificity 0." in result.summary["answer"]

    table = result.subgroups.set_index(["cohort", "column", "level"])
    assert (
        table.loc[("cross-validation", "ward", "B"), "worse"] and not table.xs("hiv", level=1)["worse"].any()
    )
    calls = result.validation.set_index("sample").join(clinic(1)["samples"])
    for level, own in calls.query("label == 'other'").groupby("hiv"):
        row = table.loc[("validation", "hiv", level)]
        assert (row["n_other"], row["recall_other"]) == pytest.approx(
            (len(own), np.mean(own["prediction"] == "other"))
        )

    samples = result.samples.set_index("sample").join(clinic(0)["samples"])
    mimics = samples[samples["status"] == "mimic"]
    assert (mimics["overall_error_rate"] > 0.9).any() and not mimics["suspect"].any()
    assert (
        samples["failing_subgroup"].tolist()
        == np.where(samples["status"] == "mimic", "status: mimic", "").tolist()
    )


def test_an_unknown_column_is_refused():
    with pytest.raises(genesift.InputError, match="no column 'hvi' for `subgroups`"):
        genesift.run_study(**clinic(0), label="status", subgroups=["hvi"], **QUICK)
