import subprocess
import sys

import pytest
import yaml

import genesift
from genesift.errors import InputError
from genesift.registry import ESTIMATORS
from genesift.settings import block_range
from genesift.study.config import resolve
from genesift.study.parameters import parameter_defaults
from genesift.study.schema import schema
from genesift.workflow.analysis import analyses_of
from tests.support import ROOT


def resolved(text=""):
    return resolve({"datasets": [{"name": "colon"}]} | (yaml.safe_load(text) or {}))


def test_only_datasets_is_needed_and_baselines_are_added():
    study = resolved("cv: {repeats: 1}\nselectors: [t_test]")
    assert study["cv"] == {"scheme": "k_fold", "folds": 10, "repeats": 1}
    assert [step["name"] for step in study["selectors"]] == ["t_test", "all_genes", "random"]


def test_yaml_is_read_as_it_was_meant():
    study = resolved(
        "selectors: [{name: dkbcgs, gamma1: 1e-3}]\npermutations: 1e3\ndatasets: [{name: 2020, group: }]"
    )
    assert study["selectors"][0]["parameters"] == {"gamma1": 0.001}
    assert study["permutations"] == 1000
    assert study["datasets"] == [{"name": "2020"}]
    typed = resolved("datasets: [{name: Noe\u0308, scale: Linear, floor: '0.5', positive: '1'}]")
    assert typed["datasets"] == [{"name": "No\u00eb", "scale": "linear", "floor": 0.5, "positive": "1"}]


def test_classes_are_balanced_unless_the_config_says_otherwise():
    first, second = resolved(
        "classifiers: [linear_svm, {name: plain, method: linear_svm, class_weight: null}]"
    )["classifiers"]
    assert (first["parameters"], second["parameters"]) == (
        {"class_weight": "balanced"},
        {"class_weight": None},
    )


def test_a_study_can_always_give_a_signature():
    study = resolved("classifiers: [knn]\ngene_counts: [200, 100]")
    assert [step["name"] for step in study["classifiers"]] == ["knn", "linear_svm"]
    assert study["gene_counts"] == [50, 100, 200]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene_count: [5]", "unknown key 'gene_count'. Did you mean 'gene_counts'"),
        ("datasets: [{name: a, lable: b}]", r"datasets\[0\].*Did you mean 'label'"),
        ("selectors: [ttest]", "Did you mean 't_test'"),
        ("selectors: [{name: redisc, detla: 0.3}]", "Did you mean 'delta'"),
        ("selectors: [{name: t_test, n_features_to_select: 3}]", "set `gene_counts`"),
        ("selectors: [t_test, t_test]", "2 times"),
        ("selectors: [random]", "only baselines"),
        ("selectors: [{name: random, method: t_test}]", "names a baseline"),
        ("datasets: [{name: ../up}]", "not allowed"),
        ("datasets: [{name: papers}]", "is taken"),
        ("cv: {folds: 1}", r"cv\.folds.*minimum of 2"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(InputError, match=message):
        resolved(text)


@pytest.mark.parametrize("name", ESTIMATORS)
def test_parameters_read_from_the_source_are_the_real_ones(name):
    assert set(parameter_defaults(ESTIMATORS[name])) == set(getattr(genesift, name)().get_params())


@pytest.mark.parametrize("folds_per_job", [1, 7, 51])
def test_blocks_cover_every_split_once(folds_per_job):
    analysis = analyses_of(resolved(f"jobs: {{folds: {folds_per_job}}}"))["colon"]
    for blocks in (analysis.blocks(), analysis.selection_blocks("rsgsa")):
        assert [index for block in blocks for index in block_range(block)] == list(range(31))


def test_the_manual_describes_every_key():
    manual = (ROOT / "config/README.md").read_text()
    keys = [*schema()["properties"], *schema()["$defs"]["dataset"]["properties"]]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_what_the_snakefile_imports_is_light():
    modules = (
        "study.config",
        *(f"workflow.{name}" for name in ("analysis", "resources", "terminal", "triggers")),
    )
    program = f"import sys, {', '.join(f'genesift.{name}' for name in modules)}; print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"numpy", "pandas", "sklearn", "numba", "snakemake"} & set(imported.split())
