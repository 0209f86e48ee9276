"""Runs the workflow and the command as a user would."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import yaml

from tests.support import ROOT

BIN = Path(sys.executable).parent
QUICK = {
    "selectors": ["t_test"],
    "gene_counts": [3, 6],
    "extractors": ["none"],
    "cv": {"folds": 4, "repeats": 2},
}


def call(*command, folder, succeeds=True, env=None):
    """The command's output, with both streams together as a terminal shows them."""
    done = subprocess.run(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


def snakemake(folder, *arguments, cores=2, snakefile=ROOT / "Snakefile", **options):
    return call(
        BIN / "snakemake",
        "--snakefile",
        snakefile,
        *arguments,
        "--cores",
        str(cores),
        folder=folder,
        **options,
    )


def genesift(folder, *arguments, **options):
    return call(BIN / "genesift", *arguments, folder=folder, **options)


def jobs_planned(output):
    """How many jobs of each rule a dry run would start."""
    return Counter(re.findall(r"^(?:local)?rule (\w+):$", output, re.MULTILINE))


def jobs_run(folder):
    """How many jobs of each rule the last run in this folder started."""
    return jobs_planned(max(folder.glob(".snakemake/log/*")).read_text())


def write_config(folder, **config):
    (folder / "config").mkdir(parents=True, exist_ok=True)
    (folder / "config/config.yaml").write_text(yaml.safe_dump(config, allow_unicode=True), encoding="utf-8")


def write_cohort(folder, name, values, labels, genes=None):
    """Write a matrix with genes in rows and its sample sheet, and return the config's keys for them."""
    samples = [f"{name}_{row}" for row in range(len(values))]
    genes = genes or [f"G{column}" for column in range(values.shape[1])]
    folder.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(values.T, genes, samples).round(4).rename_axis("gene").to_csv(folder / f"{name}.csv")
    pd.DataFrame({"sample": samples, "diagnosis": labels}).to_csv(folder / f"{name}_samples.csv", index=False)
    return {"expression": f"{name}.csv", "samples": f"{name}_samples.csv", "label": "diagnosis"}


def tables_in(folder):
    """The bytes of every table and JSON file among the results."""
    paths = [
        path
        for pattern in ("*/*.tsv", "*/*.json", "*/enrichment/*")
        for path in folder.glob(f"results/{pattern}")
    ]
    assert paths
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}
