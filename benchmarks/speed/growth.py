"""How time and memory grow with the input, up to the stated limit of 10,000 samples."""

from pathlib import Path

import anndata
import numpy as np
import pandas as pd

from benchmarks.simulation import simulate
from benchmarks.speed.commands import Run, genesift, job_costs, write_config

N_GENES = 2000
PLATELETS = {
    "name": "platelets",
    "expression": str(Path("GSE68086_TEP_data_matrix.txt.gz").absolute()),
    "samples": str(Path("GSE68086_series_matrix.txt").absolute()),
    "label": "cancer type",
}


def write_cohort(path: str, n_samples: int, n_genes: int) -> None:
    y, laboratories = np.arange(n_samples) % 2, np.arange(n_samples) // 2 % 4
    cells = anndata.AnnData(simulate(y, n_genes, effect=0.4, population=8))
    cells.obs["diagnosis"] = pd.Categorical.from_codes(y, ["well", "ill"])
    cells.obs["laboratory"] = pd.Categorical.from_codes(laboratories, list("ABCD"))
    cells.obs_names, cells.var_names = "sample_" + cells.obs_names, "gene_" + cells.var_names
    cells.write_h5ad(path)


def large_studies() -> pd.DataFrame:
    """Default studies on 2 cores, to the report. GEO's two platelet files must be in the starting folder."""
    write_cohort("cohort.h5ad", 2000, 20_000)
    entries = {
        "2,000 x 20,000": {
            "name": "cohort",
            "expression": "cohort.h5ad",
            "label": "diagnosis",
            "scale": "log",
        },
        "platelets": PLATELETS,
    }
    return pd.DataFrame({name: _study(entry) for name, entry in entries.items()}).T.round()


def tenfold_input() -> pd.DataFrame:
    """A default study of four cohorts, then `adapt` and `predict` on all its samples."""
    rows = {}
    for n_samples in (1000, 10_000):
        name = f"n{n_samples}"
        write_cohort(data := f"{name}.h5ad", n_samples, N_GENES)
        entry = {
            "name": name,
            "expression": data,
            "label": "diagnosis",
            "scale": "log",
            "cohort": "laboratory",
        }
        rows["study", n_samples] = _study(entry)
        model = str(Path("results", name, "model.json"))
        rows["adapt", n_samples] = _costs(genesift("adapt", model, data, "--output", f"{name}.json"))
        rows["predict", n_samples] = _costs(
            genesift("predict", f"{name}.json", data, "--output", f"{name}.tsv")
        )
    return pd.DataFrame(rows).T.sort_index().round(1)


def dry_runs() -> pd.DataFrame:
    rows = {}
    for repeats in (100, 2000):
        write_config(datasets=[{"name": "example_leukemia"}], cv={"repeats": repeats})
        rows[f"{repeats} repeats"] = _costs(genesift("run", "--dry-run"))
    return pd.DataFrame(rows).T.round(1)


def _study(entry: dict) -> dict[str, float]:
    write_config(datasets=[entry])
    run = genesift("run", "--cores", "2")
    return _costs(run) | {"largest job, MB": job_costs(entry["name"])["peak_mb"].max()}


def _costs(run: Run) -> dict[str, float]:
    return {"seconds": run.seconds, "processor seconds": run.cpu_seconds}
