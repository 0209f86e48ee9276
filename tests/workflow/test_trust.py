"""The numbers can be believed: no leak, and no dependence on how the work is cut up."""

import re

import numpy as np

from genesift.tsv import read_tsv
from tests.support import planted
from tests.workflow.harness import QUICK, snakemake, tables_in, write_cohort, write_config

PAPERS_METHODS = ["t_test", "svm_rfe", "svm_rce", "redisc", "relic", "dkbcgs", "moderated_lda"]


def test_pure_noise_scores_chance_and_gives_no_signature(tmp_path):
    noise, labels = np.random.default_rng(0).normal(size=(60, 5000)), ["a", "b"] * 30
    write_config(
        tmp_path,
        datasets=[{"name": "noise", **write_cohort(tmp_path, "noise", noise, labels), "scale": "log"}],
        selectors=[*PAPERS_METHODS, {"name": "rsgsa", "prefilter": 500}],
        gene_counts=[10, 50],
        cv={"folds": 5, "repeats": 2},
    )
    terminal = snakemake(tmp_path)
    accuracy = read_tsv(tmp_path / "results/noise/performance.tsv")["balanced_accuracy"]
    assert abs(accuracy.mean() - 0.5) < 0.08
    assert "\nnoise: No usable signature was found." in terminal
    page = (tmp_path / "results/noise/report.html").read_text()
    assert re.search(r"<main>\s*<header[^>]*>\s*<h1>No usable signature was found\.", page)
    assert "gene ids have no known symbols" in page


def test_tables_do_not_depend_on_cores_or_job_sizes(tmp_path):
    X, y = planted(n_samples=36, n_genes=120, n_classes=3, effect=1)
    for cores, jobs in ((1, {"share_selectors": True}), (2, {"share_selectors": True, "folds": 5})):
        folder = tmp_path / str(cores)
        dataset = {"name": "cohort", **write_cohort(folder, "cohort", X, y), "scale": "log"}
        methods = {
            "selectors": ["svm_rce", "rsgsa"],
            "classifiers": [{"name": "random_forest", "n_estimators": 5}],
        }
        write_config(folder, **QUICK | methods, datasets=[dataset], jobs=jobs)
        snakemake(folder, "tables", cores=cores)
    assert tables_in(tmp_path / "1") == tables_in(tmp_path / "2")
