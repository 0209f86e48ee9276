"""Default studies of large cohorts on 2 cores, from the files to the report."""

from pathlib import Path

import pandas as pd

from benchmarks.simulation import laboratories
from benchmarks.speed.commands import Run, timed, workflow_on, write_config

# The two files of GEO's GSE68086 must be in the starting folder.
PLATELETS = {
    "expression": str(Path("GSE68086_TEP_data_matrix.txt.gz").absolute()),
    "samples": str(Path("GSE68086_series_matrix.txt").absolute()),
    "label": "cancer type",
}
_ENTRIES = {
    "platelets": PLATELETS,
    "simulated": {"expression": "cohort.h5ad", "label": "diagnosis", "scale": "log"},
}


def large_studies() -> pd.DataFrame:
    laboratories(2000, 20_000, population=8).write_h5ad("cohort.h5ad")
    _study({"name": "example_leukemia"})  # fills the kernel cache
    return pd.DataFrame(
        {name: _study(entry | {"name": name}).costs for name, entry in _ENTRIES.items()}
    ).T.round()


def _study(entry: dict) -> Run:
    write_config(datasets=[entry])
    return timed(workflow_on(cores=2))
