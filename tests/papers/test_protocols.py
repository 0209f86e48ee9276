import subprocess
import sys

import pytest
import yaml

from genesift.papers.protocols import PAPERS, parts_of
from genesift.paths import RESOURCES, ROOT
from tests.workflow.harness import jobs_planned, snakemake


@pytest.mark.parametrize("paper", PAPERS)
def test_the_reduced_version_has_every_part_and_downloads_nothing(paper):
    full, reduced = parts_of(paper), parts_of(paper, is_reduced=True)
    assert [(part.protocol, part.role) for part in reduced] == [(part.protocol, part.role) for part in full]
    assert len({part.folder for part in full}) == len(full)
    files = [path for part in reduced for path in part.analysis.dataset_files + part.analysis.gene_set_files]
    assert all(path.is_relative_to(RESOURCES) for path in files)


@pytest.mark.parametrize("paper", PAPERS)
def test_values_and_splits_stay_as_published(paper):
    for part in parts_of(paper):
        assert {"scale": "as_is", "group": "none", "batch": "none"}.items() <= part.analysis.dataset.items()


def test_every_rerun_is_of_something_that_a_study_has():
    parts = [(f"{paper}_{part.protocol}", part) for paper in PAPERS for part in parts_of(paper)]
    for name, plan in yaml.safe_load((ROOT / "config/papers/seeds.yaml").read_text()).items():
        rerun = [part for study, part in parts if study == name and part.reruns]
        assert rerun and [part.role for part in rerun] == plan.get("datasets", [part.role for part in rerun])
        for part in rerun:
            assert len({study["seed"] for study in [part.analysis.study, *part.reruns]}) == plan["seeds"]
            assert set(plan.get("selectors", [])) <= {step["name"] for step in part.reruns[0]["selectors"]}


@pytest.mark.parametrize("paper", ["rsgsa", "dkbcgs"])
def test_the_unbiased_protocol_differs_from_the_papers_only_in_its_splits(paper):
    held_out = {part.role: part.analysis for part in parts_of(paper) if part.protocol == "held_out"}
    for part in parts_of(paper):
        if part.protocol not in ("held_out", "readings"):
            flattering, unbiased = part.analysis.study, held_out[part.role].study
            assert unbiased["cv"]["scheme"] == "k_fold" != flattering["cv"]["scheme"]
            assert held_out[part.role].dataset == part.analysis.dataset
            assert all(step in unbiased["classifiers"] for step in flattering["classifiers"])
            assert all(
                unbiased[key] == flattering[key] for key in ("selectors", "gene_counts", "extractors", "seed")
            )


def test_reading_the_protocols_imports_nothing_heavy():
    code = "import sys, genesift.papers.protocols; assert not {'numpy', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_one_papers_target_runs_only_its_own_analyses(tmp_path):
    jobs = jobs_planned(snakemake(tmp_path, "papers_redisc", "--dry-run"))
    assert (jobs["aggregate"], jobs["regenerate_paper"], jobs["papers"]) == (2, 1, 0)
