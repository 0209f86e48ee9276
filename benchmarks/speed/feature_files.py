"""Simulated files of every kind that the features read. Each writer returns the number of values in its matrix."""

from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack

from benchmarks.simulation import laboratories

N_GENES = 10_000
_N_COLUMNS = 100  # of each kind, in the wide sheet
_CELLS_PER_SAMPLE, _GENES_PER_CELL = 80, 500
_SAMPLES_PER_DONOR = 2.5  # studies of single cells have fewer donors
_WELLS = 384


def profiles(n_samples: int) -> int:
    """Whole profiles on three scales, with every kind of outcome, and as many from another laboratory."""
    rng, cells = np.random.default_rng(0), laboratories(n_samples, N_GENES, population=10)
    _describe(cells, rng)
    cells.write_h5ad("log.h5ad")
    _wide_sheet(cells, rng).to_csv("wide.csv")
    intensities = np.exp2(cells.X)
    cells.X = rng.poisson(intensities).astype(float)
    cells.write_h5ad("counts.h5ad")
    cells.X = np.where(rng.random(cells.shape) < 0.02, np.nan, intensities)
    cells.write_h5ad("gaps.h5ad")

    other = laboratories(n_samples, N_GENES, population=10, draw=1)
    _describe(other, rng)
    other.X += rng.normal(0, 2, N_GENES)
    other.obs_names = "other_" + other.obs_names
    other.write_h5ad("other.h5ad")
    other.to_df().T.round(3).to_csv("other.csv")
    genes = [rng.choice(cells.var_names, size, replace=False) for size in (5, 20, 70, 200) * 5]
    Path("signatures.gmt").write_text(
        "".join(f"set_{k}\t\t" + "\t".join(own) + "\n" for k, own in enumerate(genes))
    )
    return cells.X.size


def long_table(n_samples: int) -> int:
    rows = _melted(n_samples, 2000)
    rows.to_csv("long.csv", index=False)
    return len(rows)


def olink(n_samples: int) -> int:
    """The long export of four panels of Explore."""
    rows = _melted(n_samples, 1472)
    sample, assay = (pd.Series(pd.factorize(rows[key])[0]) for key in ("sample", "gene"))
    columns = {
        "SampleID": rows["sample"],
        "Index": sample + 1,
        "OlinkID": "OID" + (20_000 + assay).astype(str),
        "UniProt": "P" + (10_000 + assay).astype(str),
        "Assay": rows["gene"],
        "MissingFreq": assay % 50 / 1000,
        "Panel": np.array(["Cardiometabolic", "Inflammation", "Neurology", "Oncology"])[assay % 4],
        "Panel_Lot_Nr": "B04414",
        "PlateID": "plate_" + (sample // 88).astype(str),
        "QC_Warning": "PASS",
        "LOD": (assay * 7919 + sample // 88) % 10_000 / 10_000,
        "NPX": (rows["value"] - 8).round(4),
        "Normalization": "Intensity",
    }
    pd.DataFrame(columns).to_csv("olink.csv", sep=";", index=False)
    return len(rows)


def qpcr_plates(n_samples: int) -> int:
    """QuantStudio's exports of 48 genes in triplicate."""
    rows = _melted(n_samples, 48)
    wells = rows.loc[rows.index.repeat(3)].reset_index(drop=True)
    cycles = 34 - wells["value"] + np.random.default_rng(0).normal(0, 0.1, len(wells))
    columns = {"Well": wells.index % _WELLS + 1, "Omit": "false", "Sample Name": wells["sample"]}
    table = pd.DataFrame(columns | {"Target Name": wells["gene"], "Task": "UNKNOWN", "CT": cycles.round(3)})
    Path("plates").mkdir(exist_ok=True)
    for number, plate in table.groupby(table.index // _WELLS):
        results = plate.to_csv(sep="\t", index=False)
        Path(f"plates/plate_{number}.txt").write_text(
            f"* Block Type = 384-Well Block\n\n[Results]\n{results}"
        )
    return len(rows)


def nanostring(n_samples: int) -> int:
    rows = _melted(n_samples, 770)
    rows["count"] = np.random.default_rng(0).poisson(np.exp2(rows["value"]))
    Path("lanes").mkdir(exist_ok=True)
    for sample, own in rows.groupby("sample"):
        counts = "".join(
            f"Endogenous,{gene},NM_1,{count}\n" for gene, count in zip(own["gene"], own["count"], strict=True)
        )
        Path(f"lanes/{sample}.RCC").write_text(
            f"<Sample_Attributes>\nID,{sample}\n</Sample_Attributes>\n\n"
            f"<Code_Summary>\nCodeClass,Name,Accession,Count\n{counts}</Code_Summary>\n"
        )
    return len(rows)


def single_cells(n_samples: int) -> int:
    """Sparse counts of two types of cell. The matrix is that of the donors' sums."""
    rng, n_donors = np.random.default_rng(0), round(n_samples / _SAMPLES_PER_DONOR)
    donors, n_cells = (
        laboratories(n_donors, N_GENES, population=10),
        n_samples * _CELLS_PER_SAMPLE // n_donors,
    )
    rows, parts = np.repeat(np.arange(n_cells, dtype=np.int32), _GENES_PER_CELL), []
    for logs in donors.X:
        genes = rng.permutation(
            np.repeat(
                np.arange(N_GENES, dtype=np.int32),
                rng.multinomial(len(rows), np.exp2(logs) / np.exp2(logs).sum()),
            )
        )
        parts.append(csr_array((np.ones(len(rows), np.float32), (rows, genes)), (n_cells, N_GENES)))
    obs = donors.obs.rename_axis("donor").reset_index().iloc[np.arange(n_donors).repeat(n_cells)]
    obs = obs.assign(cell_type=rng.choice(["T", "B"], len(obs)), depth=rng.random(len(obs)))
    obs.index = [f"cell_{row}" for row in range(len(obs))]
    anndata.AnnData(vstack(parts), obs, donors.var).write_h5ad("cells.h5ad")
    return n_donors * N_GENES


def _describe(cells: anndata.AnnData, rng: np.random.Generator) -> None:
    n_samples, sheet = len(cells), cells.obs
    is_ill = (sheet["diagnosis"] == "ill").to_numpy()
    sheet["patient"] = [f"patient_{row // 4}_{row % 2}" for row in range(n_samples)]
    sheet["age"], sheet["grade"] = rng.normal(60, 10, n_samples), rng.choice(list("abc"), n_samples)
    death, lost = rng.exponential(np.where(is_ill, 2, 8)), rng.exponential(10, n_samples)
    sheet["years"], sheet["dead"] = np.minimum(death, lost), (death < lost).astype(int)
    sheet["enzyme"] = 2 * is_ill + rng.normal(size=n_samples)


def _wide_sheet(cells: anndata.AnnData, rng: np.random.Generator) -> pd.DataFrame:
    """Measurements and answers, of which one in five follows the class, and some batches."""
    n_samples, is_ill = len(cells), (cells.obs["diagnosis"] == "ill").to_numpy()
    columns = {"diagnosis": cells.obs["diagnosis"]}
    for k in range(_N_COLUMNS):
        measured, answered = rng.normal(size=(2, n_samples)) + 0.7 * is_ill * (k % 5 == 0)
        columns[f"measure_{k}"] = np.where(
            rng.random(n_samples) < 0.05, np.nan, (50 + 10 * measured).round(k % 3)
        )
        columns[f"question_{k}"] = np.array(list("abcdef"))[
            np.digitize(answered, np.linspace(-1, 1, 1 + k % 5))
        ]
    for step in ("extraction_batch", "plate", "operator", "flowcell"):
        columns[step] = rng.choice(list("PQRSTU"), n_samples)
    return pd.DataFrame(columns, cells.obs_names).rename_axis("sample")


def _melted(n_samples: int, n_genes: int) -> pd.DataFrame:
    """A row for each value. The classes go to a sheet."""
    cells = laboratories(n_samples, n_genes, population=10)
    cells.obs[["diagnosis"]].rename_axis("sample").to_csv("classes.csv")
    return (
        cells.to_df().round(4).rename_axis(index="sample", columns="gene").stack().reset_index(name="value")
    )
