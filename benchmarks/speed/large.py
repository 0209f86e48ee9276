"""Default studies of large cohorts on 2 cores, from the files to the report, beside the first release."""

import shutil
import sys
from pathlib import Path

import pandas as pd

from benchmarks.release import first_release
from benchmarks.simulation import laboratories
from benchmarks.speed.commands import Run, timed, workflow_of, write_config
from genesift.paths import ROOT

# The two files of GEO's GSE68086 must be in the starting folder.
_ENTRIES = {
    "platelets": {
        "expression": str(Path("GSE68086_TEP_data_matrix.txt.gz").absolute()),
        "samples": str(Path("GSE68086_series_matrix.txt").absolute()),
        "label": "cancer type",
    },
    "simulated": {"expression": "cohort.h5ad", "label": "diagnosis", "scale": "log"},
}


def large_studies() -> pd.DataFrame:
    """Three repeats, which the first release always took, show the gain that is not from fewer repeats."""
    laboratories(2000, 20_000, population=8).write_h5ad("cohort.h5ad")
    first, rows = first_release(), {}
    for release in (ROOT, first):
        _study(release, {"name": "example_leukemia"}, {})  # fills the kernel cache
    ways = {"default": (ROOT, {}), "three repeats": (ROOT, {"repeats": 3}), "version 0.1.0": (first, {})}
    for name, entry in _ENTRIES.items():
        for way, (release, cv) in ways.items():
            rows[name, way] = _study(release, entry | {"name": name}, cv).costs
            print(name, way, rows[name, way], file=sys.stderr, flush=True)
    return pd.DataFrame(rows).T.round()


def _study(release: Path, entry: dict, cv: dict) -> Run:
    shutil.rmtree("results", ignore_errors=True)
    write_config(datasets=[entry], cv=cv)
    return timed(workflow_of(release, cores=2))
