import subprocess
import sys

import pytest
import yaml

from genesift.errors import InputError
from genesift.study.config import resolve
from genesift.study.schema import dataset_keys, schema
from genesift.workflow.analysis import analyses_of
from genesift.workflow.jobs import share_of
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


@pytest.mark.parametrize("jobs", ["{folds: 1}", "{folds: 7}", "{share_selectors: false}", "{}"])
@pytest.mark.parametrize("n_splits", [3, 31, 200])
def test_blocks_cover_every_split_once_and_find_their_selections(jobs, n_splits):
    analysis = analyses_of(resolved(f"jobs: {jobs}\ndatasets: [{{name: mll}}]"))["mll"]
    for lineup in analysis.lineups:
        shares = {block: list(share_of(block, n_splits)) for block in analysis.blocks(lineup)}
        assert [index for share in shares.values() for index in share] == list(range(n_splits))
        for block, share in shares.items():
            finer = analysis.selection_blocks(lineup, within=block)
            assert [index for part in finer for index in share_of(part, n_splits)] == share


def test_small_work_shares_a_job_and_large_work_is_spread(tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(240 * 10**6)
    text = f"datasets: [{{name: example_leukemia}}, {{name: large, expression: {tmp_path / 'large.csv'}}}]"
    small, large = analyses_of(resolved(text)).values()
    assert [small.selection_blocks(lineup) for lineup in small.lineups] == [["1of1"]]
    assert 10 < sum(len(large.selection_blocks(lineup)) for lineup in large.lineups) < 200
    assert len(large.blocks("relic")) > len(large.blocks("svm_rfe"))  # it keeps most genes


def test_permutations_are_shared_out_by_the_one_pipeline_that_they_run():
    def n_jobs(selectors):
        text = f"datasets: [{{name: example_leukemia}}]\npermutations: 199\nselectors: [{selectors}]"
        return len(analyses_of(resolved(text))["example_leukemia"].permutation_blocks())

    assert n_jobs("moderated_lda") == n_jobs("moderated_lda, rsgsa") < 4 < n_jobs("rsgsa")


def test_the_manual_describes_every_key():
    manual = (ROOT / "config/README.md").read_text()
    keys = [*schema()["properties"], *dataset_keys()]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_what_the_snakefile_imports_is_light():
    modules = (
        "study.config",
        "study.ownership",
        *(f"workflow.{name}" for name in ("analysis", "resources", "terminal", "triggers")),
    )
    program = f"import sys, {', '.join(f'genesift.{name}' for name in modules)}; print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"numpy", "pandas", "sklearn", "numba", "snakemake"} & set(imported.split())
