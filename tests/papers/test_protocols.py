import subprocess
import sys

import pytest

from genesift.papers.protocols import PAPERS, parts_of
from genesift.paths import RESOURCES
from tests.workflow.harness import jobs_planned, snakemake


@pytest.mark.parametrize("paper", PAPERS)
def test_the_reduced_version_has_every_part_and_downloads_nothing(paper):
    full, reduced = parts_of(paper), parts_of(paper, is_reduced=True)
    assert [(part.protocol, part.role) for part in reduced] == [(part.protocol, part.role) for part in full]
    assert len({part.folder for part in full}) == len(full)
    files = [path for part in reduced for path in part.analysis.dataset_files + part.analysis.gene_set_files]
    assert all(path.is_relative_to(RESOURCES) for path in files)


@pytest.mark.parametrize("paper", ["rsgsa", "dkbcgs"])
def test_the_unbiased_protocol_differs_from_the_papers_only_in_its_splits(paper):
    studies = {part.protocol: part.analysis.study for part in parts_of(paper)}
    assert studies["held_out"]["cv"]["scheme"] == "k_fold" != studies["published"]["cv"]["scheme"]
    for key in ("datasets", "selectors", "gene_counts", "extractors", "classifiers", "seed"):
        assert studies["held_out"][key] == studies["published"][key]


def test_reading_the_protocols_imports_nothing_heavy():
    code = "import sys, genesift.papers.protocols; assert not {'numpy', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_one_papers_target_runs_only_its_own_analyses(tmp_path):
    jobs = jobs_planned(snakemake(tmp_path, "papers_redisc", "--dry-run"))
    assert (jobs["aggregate"], jobs["regenerate_paper"], jobs["papers"]) == (2, 1, 0)
