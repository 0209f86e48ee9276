"""Another workflow uses this one, as the manual shows."""

import re

import pytest
import yaml

from tests.deployment.setting import tiny_study
from tests.support import ROOT
from tests.workflow.harness import jobs_planned, snakemake, tables_in

# Fails unless the job keeps to its one thread.
ONE_THREAD = """
from sklearn.feature_selection import SelectKBest
from threadpoolctl import threadpool_info

def selector():
    assert {pool["num_threads"] for pool in threadpool_info()} == {1}
    return SelectKBest()
"""


@pytest.mark.deployment
def test_the_manuals_module_runs_with_its_own_config_and_a_prefix(tmp_path, clone):
    section = (ROOT / "docs/clusters.md").read_text().partition("## As a module")[2]
    (tmp_path / "Snakefile").write_text(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1])
    (tmp_path / "genesift").symlink_to(clone)
    (tmp_path / "mine.py").write_text(ONE_THREAD)
    selectors = [{"name": "mine", "estimator": "mine.selector"}]
    study = tiny_study(tmp_path, selectors=selectors, extractors=["pls"], permutations=1)
    (tmp_path / "config.yaml").write_text(yaml.safe_dump({"not_genesifts": 1, "genesift": study}))

    def run(*arguments):
        return jobs_planned(snakemake(tmp_path, *arguments, snakefile="Snakefile"))

    assert run().keys() >= {"genesift_extract", "genesift_permute", "genesift_write_report", "all"}
    assert b"\nmine\t" in tables_in(tmp_path / "panels")["results/cohort/performance.tsv"]
    assert not (tmp_path / "results").exists()
    assert not run("--dry-run")

    # After a failure, the older results that follow from the failed job must not pass for up to date.
    (tmp_path / "mine.py").write_text("raise ImportError")
    snakemake(tmp_path, snakefile="Snakefile", succeeds=False)
    assert run("--dry-run").keys() >= {"genesift_select", "genesift_write_report"}
