"""The shipped profiles on a real Slurm, from a read-only clone, with no kernel compiled beforehand."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.deployment.setting import SUMMARY, last_paragraph, needs, write_study
from tests.support import ROOT
from tests.workflow.harness import BIN, call, jobs_planned, snakemake, tables_in, write_config

# This Slurm has no accounting, and its queue is never long.
QUICK = ["--seconds-between-status-checks=1"]
SLURM = [
    "--profile=slurm",
    "--slurm-status-command=squeue",
    "--slurm-no-account",
    "--slurm-init-seconds-before-status-checks=1",
]


@pytest.fixture(scope="module")
def on_cluster(clone, tmp_path_factory):
    needs("slurmctld", "slurmd", "sbatch", "munged", "unshare", "ip", root=True)
    env = os.environ | {
        "PYTHONPATH": str(clone / "src"),
        "NUMBA_CACHE_DIR": str(tmp_path_factory.mktemp("kernels")),
    }
    slurm = ["unshare", "--net", "--mount", BIN / "python", Path(__file__).with_name("one_node_slurm.py")]

    def run(folder, *arguments, **options):
        """The terminal's text, and the megabytes and minutes that each job asked for."""
        command = [*slurm, clone, BIN / "genesift", "run", *QUICK, *arguments]
        terminal = call(*command, folder=folder, env=env, **options)
        asked = re.findall(r"^slurm job: 1 cpu, (\d+)M, (\d+):00$", terminal, re.MULTILINE)
        return terminal.partition("slurm job:")[0], [tuple(map(int, job)) for job in asked]

    return run


@pytest.fixture(scope="module")
def first_run(on_cluster, tmp_path_factory):
    folder = write_study(tmp_path_factory.mktemp("cluster") / "étude 1")
    return folder, *on_cluster(folder, *SLURM, SUMMARY)


@pytest.fixture
def finished(first_run, tmp_path):
    return shutil.copytree(first_run[0], tmp_path / "étude 2")


@pytest.mark.deployment
def test_slurm_gives_the_same_tables_as_a_local_run(first_run, expected_tables):
    folder, _, asked = first_run
    assert tables_in(folder) == expected_tables
    submitted = re.findall(r"^rule (\w+):$", max(folder.glob(".snakemake/log/*")).read_text(), re.MULTILINE)
    assert submitted == ["load", "zscore", "select", "classify", "signature", "figures"]
    assert len(asked) == len(submitted)


@pytest.mark.deployment
def test_a_failed_job_is_retried_with_more_and_its_cause_is_shown(on_cluster, finished):
    (finished / "mes données_samples.csv").write_text("sample,outcome\na,b\n")
    terminal, (first, second) = on_cluster(finished, *SLURM, "--retries=1", SUMMARY, succeeds=False)
    assert second == (2 * first[0], 2 * first[1])
    assert re.match(r"Error: .*mes données_samples.csv", last_paragraph(terminal), re.DOTALL)


@pytest.mark.deployment
def test_the_generic_profile_gives_the_same_tables(on_cluster, finished, expected_tables):
    (finished / "results/cohort/intermediate/conclusion.pkl").unlink()
    (finished / SUMMARY).unlink()
    _, asked = on_cluster(finished, "--profile", "cluster-generic", SUMMARY)
    assert len(asked) == 2
    assert tables_in(finished) == expected_tables


def test_a_default_study_is_several_cluster_jobs_that_all_declare_their_needs(tmp_path):
    write_config(tmp_path, datasets=[{"name": "breast"}])
    plan = snakemake(tmp_path, "--dry-run", "--profile", ROOT / "profiles/slurm")
    light = {"download", "aggregate", "enrich", "write_report", "default"}
    n_submitted = sum(count for rule, count in jobs_planned(plan).items() if rule not in light)
    assert 8 < n_submitted < 50
    assert len(re.findall(r"resources: (?=.*mem_mb=\d).*runtime=\d", plan)) == n_submitted
