"""Related samples are found, and nothing else is taken for them."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from genesift.data.audit.design import GROUP_COLUMN
from genesift.data.audit.likeness import excess_likeness, nearest, unit_rows
from genesift.data.audit.partitions import linked
from genesift.scales import Scale
from genesift.targets.classes import UNLABELLED, Classes
from tests.data.designs import are_apart, effects, grouped, same_sets, study
from tests.data.studies import said
from tests.support import dataset_of

PATIENTS = np.arange(40) // 2
BY_PATIENT, PAIRED = PATIENTS % 2, np.arange(40) % 2


@pytest.mark.parametrize(
    "name",
    ["case_submitter_id", "_PATIENT", "bcr_patient_barcode", "USUBJID", "Mouse #", "animalID", "Donor.No"],
)
def test_a_column_that_names_individuals_needs_no_evidence(name):
    dataset, findings = grouped(study(PAIRED, **{name: [f"X{code}" for code in PATIENTS]}))
    assert same_sets(dataset.groups, PATIENTS)
    assert dataset.sheet[GROUP_COLUMN].tolist() == [f"X{code}" for code in PATIENTS]
    assert f"'{name}'" in said(findings, "groups")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("patient_age", 40 + PATIENTS),
        ("donor", ["yes", "no"] * 20),
        ("case", PATIENTS % 3),
        ("pT", [f"T{code % 4}" for code in PATIENTS]),
        ("mouse", ["C57BL/6", "129S1"] * 20),
    ],
)
def test_a_column_about_individuals_does_not_name_them(name, cells):
    assert are_apart(grouped(study(BY_PATIENT, **{name: cells}))[0])


def test_a_word_among_patient_numbers_is_no_patient():
    cells = [f"P{code}" if code < 10 else "healthy" for code in PATIENTS]
    dataset, _ = grouped(study((PATIENTS < 10).astype(int), patient=cells))
    assert same_sets(dataset.groups, np.where(PATIENTS < 10, PATIENTS, np.arange(40)))


@pytest.mark.parametrize(
    "form", ["TCGA-AB-{:04}-0{}A", "TCGA.AB.{:04}.0{}A.11R", "GTEX-1A{:02}-0{}26-SM-5GZZ7"]
)
def test_barcodes_in_sample_ids(form):
    dataset = study(PAIRED)
    dataset.sheet.index = list(map(form.format, PATIENTS, PAIRED))
    assert same_sets(grouped(dataset)[0].groups, PATIENTS)


@pytest.mark.parametrize("y", [BY_PATIENT, PAIRED])
@pytest.mark.parametrize("form", ["{}", "Q{}", "Q{}_{}", "{1}-Q{0}"])
def test_a_weak_effect_is_found_with_any_column(y, form):
    shifts = effects(PATIENTS, 0.3) + effects(y, 1)
    assert are_apart(grouped(study(y, shifts))[0])
    dataset, findings = grouped(study(y, shifts, x=map(form.format, PATIENTS, PAIRED)))
    assert same_sets(dataset.groups, PATIENTS)
    assert "more alike than chance" in said(findings, "groups")


@pytest.mark.parametrize(
    "sizes", [[2] * 5, [2] * 60, [3] * 15, [5] * 12, [1, 2, 3, 4] * 6, [2] * 6 + [1] * 40], ids=str
)
@pytest.mark.parametrize("is_paired", [False, True])
def test_repeated_patients_are_found_without_a_column(sizes, is_paired):
    patients = np.repeat(np.arange(len(sizes)), sizes)
    y = (np.arange(len(patients)) if is_paired else patients) % 2
    dataset, findings = grouped(study(y, effects(patients, 0.9) + is_paired * effects(y, 1)))
    assert same_sets(dataset.groups, patients)
    assert "'S0 + S1" in said(findings, "groups") or sizes[0] == 1
    assert same_sets(dataset.sheet[GROUP_COLUMN], patients)


def test_patients_are_found_beneath_strong_trends():
    rng = np.random.default_rng(1)
    trends = 0.5 * rng.normal(size=(40, 4)) @ rng.normal(size=(4, 600))
    assert same_sets(grouped(study(BY_PATIENT, effects(PATIENTS, 0.9) + trends))[0].groups, PATIENTS)


@pytest.mark.parametrize("n_lanes", [2, 4, 10])
def test_lanes_of_counts(n_lanes):
    rng, libraries = np.random.default_rng(0), np.repeat(np.arange(10), n_lanes)
    means = rng.lognormal(3, 1, 500) * rng.lognormal(0, 0.5, (10, 500))
    counts = rng.poisson(means[libraries] * rng.uniform(0.5, 2, (len(libraries), 1)))
    assert same_sets(grouped(dataset_of(counts, libraries % 2, "counts"))[0].groups, libraries)


def test_lanes_make_samples_and_samples_make_patients():
    samples = np.arange(80) // 2
    shifts = effects(samples, 2) + effects(samples // 2, 2)
    assert same_sets(grouped(study(samples // 2 % 2, shifts))[0].groups, samples // 2)


@pytest.mark.parametrize("n", [10, 24, 60, 200])
@pytest.mark.parametrize("seed", range(3))
def test_noise_classes_subtypes_and_measurements_are_no_patients(n, seed):
    rng, rows = np.random.default_rng(seed), np.arange(n)
    y, small, age = rng.permutation(rows % 2), rows % (n // 3), rng.integers(30, 30 + n // 2, n)
    ageing = np.outer((age - age.mean()) / age.std(), rng.normal(size=600))
    for dataset in [
        study(y, seed=seed, x=rng.integers(n // 2, size=n)),
        study(small, effects(small, 1.5), seed=seed, x=small),
        study(y, effects(rows % 2, 1.5), seed=seed, x=rows % 2),
        study(y, effects(small, 1), seed=seed, Subtype=small),
        study(y, ageing, seed=seed, x=age),
    ]:
        assert are_apart(grouped(dataset)[0])


@pytest.mark.parametrize("name", ["PatientID", "x"])
def test_an_age_that_patients_share_does_not_merge_them(name):
    patients = np.arange(48) // 3
    ages = 30 + 3 * np.random.default_rng(0).integers(12, size=16)
    columns = {"Age": ages[patients], name: [f"P{code}" for code in patients]}
    assert len(set(ages)) < 12
    assert same_sets(grouped(study(patients % 2, effects(patients, 0.7), **columns))[0].groups, patients)


def test_batches_and_tissues_are_no_patients():
    sets = np.arange(48) // 6
    organs = np.array(["liver", "lung", "skin", "brain", "heart", "blood", "colon", "ovary"])
    for columns in ({"plate": sets}, {"x": organs[sets]}):
        assert are_apart(grouped(study(np.arange(48) % 2, effects(sets, 1), **columns))[0])
    assert are_apart(grouped(study(np.arange(48) % 2, effects(sets, 1), x=sets), batch="x")[0])


def test_none_overrules_all_but_copies():
    dataset = study(BY_PATIENT, effects(PATIENTS, 1), patient=PATIENTS)
    dataset.values[5] = dataset.values[0]
    groups = grouped(dataset, group="None", group_pattern="x")[0].groups
    assert same_sets(groups, [0 if row == 5 else row for row in range(40)])


def test_a_declared_group_is_all_that_counts():
    hospitals = np.arange(40) % 3
    dataset, _ = grouped(study(BY_PATIENT, effects(PATIENTS, 1), patient=PATIENTS, h=hospitals), group="h")
    assert same_sets(dataset.groups, hospitals)


@pytest.mark.parametrize("y", [np.zeros(40, int), np.full(40, UNLABELLED), np.arange(40) % 3 - 1])
def test_labels_do_not_matter(y):
    dataset = replace(study(BY_PATIENT, effects(PATIENTS, 1)), target=Classes(y, ["a", "b"]))
    once = grouped(dataset)[0]
    assert same_sets(once.groups, PATIENTS)
    assert grouped(once)[0].sheet.equals(once.sheet)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", ["log", "counts", "ct"])
@pytest.mark.parametrize(("n", "n_genes"), [(1, 5), (2, 5), (2, 600), (6, 30), (7, 600), (30, 5), (30, 600)])
def test_tiny_patchy_and_failed_samples(n, n_genes, scale):
    dataset = replace(study(np.arange(n) % 2, n_genes=n_genes, x=np.arange(n) // 2), scale=Scale(scale))
    dataset.values[0], dataset.values[:, 0], dataset.values[-1, 1] = np.nan, np.nan, 1e300
    assert are_apart(grouped(dataset)[0])


@pytest.mark.parametrize("seed", range(5))
def test_links_merge_as_connected_components(seed):
    links = np.random.default_rng(seed).integers(60, size=(40, 2))
    graph = coo_array((np.ones(40), links.T), shape=(60, 60))
    assert same_sets(linked(np.arange(60), links), connected_components(graph, directed=False)[1])


def test_likeness_agrees_with_the_whole_matrix(monkeypatch):
    monkeypatch.setattr("genesift.data.audit.likeness._BLOCK", 299)  # the last has fewer than are asked for
    sets = np.arange(600) // 3
    prints = unit_rows(study(sets % 2, effects(sets, 1, 50), 50).values)
    whole = prints @ prints.T
    others = ~np.eye(600, dtype=bool)
    assert np.array_equal(nearest(prints, 4)[0], np.argsort(-np.where(others, whole, -9))[:, :4])
    steps = abs(sets[:, None] - sets)
    overall, within, between = (whole[pairs & others].mean() for pairs in (True, steps == 0, steps == 1))
    assert excess_likeness(prints, sets, np.arange(600)) == pytest.approx(
        within - max(overall, 2 * between - overall)
    )
