"""`pseudobulk`, and cells that are given without it."""

import tracemalloc
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from genesift import run_study
from genesift.data import limits, pseudobulk
from genesift.data.assemble import Sought, read_new
from genesift.data.read.formats.r_data import read_r_expression
from genesift.data.read.request import Request
from genesift.data.source import Source
from genesift.errors import InputError
from genesift.model.prediction import new_samples
from genesift.scales import Scale
from tests.data.studies import load, said, values_of

T_CELLS = {"label": "disease", "where": {"cell_type": "T"}, "pseudobulk": "donor"}


@pytest.fixture
def cells():
    """Eight donors with 20 T cells and 10 B cells, and a ninth with two T cells."""
    rng = np.random.default_rng(0)
    donors = np.r_[np.repeat(np.arange(8), 30), 8, 8]
    obs = pd.DataFrame(
        {
            "donor": [f"D{donor}" for donor in donors],
            "disease": np.where(donors % 2, "lupus", "healthy"),
            "age": 30 + donors,
            "cell_type": np.resize(["T", "T", "B"], len(donors)),
            "pct_counts_mt": rng.random(len(donors)),
        },
        [f"c{k}" for k in range(len(donors))],
    )
    counts = sparse.csr_matrix(rng.poisson(0.4, (len(obs), 50)).astype(np.float32))
    data = anndata.AnnData(counts, obs, pd.DataFrame(index=[f"g{k}" for k in range(50)]))
    return data[rng.permutation(len(obs))].copy()


def sums_of(cells):
    own = cells[(cells.obs.cell_type == "T") & (cells.obs.donor != "D8")]
    return own.to_df().groupby(own.obs.donor.astype(str)).sum().rename_axis(None).astype(float)


def saved(cells):
    cells.write_h5ad("cells.h5ad")
    return "cells.h5ad"


@pytest.mark.parametrize("layout", ["csr", "csc", "dense", "layer", "raw", "memory", "backed", "text"])
def test_each_donors_counts_are_summed(cells, layout, monkeypatch):
    monkeypatch.setattr(pseudobulk, "_BLOCK", 1000)
    expected, keys = sums_of(cells), dict(T_CELLS)
    if layout == "layer":
        cells.layers["counts"] = cells.X
    if layout == "raw":
        cells.raw = cells.copy()
    cells.X = {
        "csc": cells.X.tocsc,
        "dense": cells.X.toarray,
        "layer": cells.X.log1p,
        "raw": cells.X.log1p,
    }.get(layout, cells.X.copy)()
    given = cells if layout == "memory" else saved(cells)
    if layout == "backed":
        given = anndata.read_h5ad(given, backed="r")
    if layout == "text":
        cells.to_df().T.to_csv(given := "cells.csv")
        cells.obs.to_csv(keys.setdefault("samples", "obs.csv"))
    dataset, findings = load(given, **keys)
    pd.testing.assert_frame_equal(values_of(dataset).sort_index(), expected, check_index_type=False)
    assert dataset.scale == "counts"
    assert dataset.target.labels == ["lupus" if int(name[1]) % 2 else "healthy" for name in dataset.samples]
    assert "age" in dataset.sheet and "pct_counts_mt" not in dataset.sheet
    assert "'D8 (2)'" in said(findings, "few_cells")


@pytest.mark.parametrize("layout", ["csr", "csc", "memory", "backed"])
def test_the_matrix_is_never_dense(layout, monkeypatch):
    """Whether it is read for a study, or for `predict`, `adapt` or a validation."""
    n_cells, n_genes = 12_000, 5_000  # 240 MB if it were, even in single precision
    counts = sparse.random_array((n_cells, n_genes), density=0.002, dtype=np.float32, rng=0)
    obs = pd.DataFrame({"donor": np.arange(n_cells) % 8}, index=list(map(str, range(n_cells))))
    obs = obs.assign(disease=obs.donor % 2, cell_type=np.where(np.arange(n_cells) < 9000, "T", "B"))
    genes = pd.DataFrame(index=[f"g{k}" for k in range(n_genes)])
    given = anndata.AnnData((counts.tocsc() if layout == "csc" else counts.tocsr()).ceil(), obs, genes)
    expected = given.X[:9000].sum()
    given = given if layout == "memory" else saved(given)
    given = anndata.read_h5ad(given, backed="r") if layout == "backed" else given
    monkeypatch.setattr(limits, "MAX_VALUES", 1_000_000)
    tracemalloc.start()
    studied, _ = load(given, scale="counts", **T_CELLS)
    new, _ = read_new(new_samples(given, **T_CELLS), Sought(["g0"], [""], Scale.COUNTS))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert studied.values.sum() == new.values.sum() == expected and peak < 100e6


@pytest.mark.parametrize("name", ["seurat_3.rds", "seurat_5.rds", "seurat_split.rds"])
def test_a_seurat_object_is_summed_while_sparse(name, monkeypatch):
    monkeypatch.setattr(pseudobulk, "FEWEST_CELLS", 2)
    path = Path(__file__).with_name("r") / name
    dense, cells = (read_r_expression(path, Request(is_of_cells=own)) for own in (False, True))
    sums = pseudobulk.summed(cells, None, Source("cells", pseudobulk="diagnosis"), False)[0]
    expected = pd.DataFrame(dense.cells).groupby(np.array(dense.sheet.column("diagnosis"))).sum()
    assert sparse.issparse(cells.cells)
    np.testing.assert_array_equal(sums.matrix.cells, expected.loc[sums.samples])


def test_a_sheet_may_describe_the_donors(cells):
    donors = pd.DataFrame(
        {"id": [f"D{k}" for k in range(8)], "alt": np.arange(8) + 20, "site": [*"aaaaaaab"]}
    )
    where = {"cell_type": "T", "site": "a"}
    dataset, _ = load(saved(cells), samples=donors, response="alt", pseudobulk="donor", where=where)
    assert dict(zip(dataset.samples, dataset.target.values, strict=True)) == {
        f"D{k}": 20 + k for k in range(7)
    }
    np.testing.assert_array_equal(values_of(dataset).sort_index(), sums_of(cells)[:7])


def test_a_donor_with_two_outcomes_gives_two_samples_in_one_group(cells):
    cells.obs = cells.obs.rename(columns={"donor": "who"})
    dataset, _ = load(saved(cells), label="cell_type", pseudobulk="who")
    groups = dict(zip(dataset.samples, dataset.groups, strict=True))
    assert len(groups) == 16 and len(set(dataset.groups)) == 8
    assert all(groups[f"D{k} T"] == groups[f"D{k} B"] for k in range(8))


def test_a_model_of_sums_predicts_from_cells(cells):
    quick = {"selectors": ["moderated_lda"], "cv": {"folds": 2, "repeats": 1}, "cores": 1, "progress": False}
    model = run_study(cells, **T_CELLS, **quick).model
    from_cells = model.predict(cells, where=T_CELLS["where"], pseudobulk="donor").sort_index()
    assert from_cells["probability_lupus"].notna().any()
    np.testing.assert_allclose(
        from_cells["probability_lupus"], model.predict(sums_of(cells))["probability_lupus"]
    )


def test_logs_are_averaged_only_if_the_scale_says_so(cells):
    cells.X = cells.X.log1p()
    for scale in (None, "counts"):
        with pytest.raises(InputError, match="not counts"):
            load(saved(cells), **T_CELLS, scale=scale)
    dataset, _ = load(saved(cells), **T_CELLS, scale="log")
    np.testing.assert_allclose(values_of(dataset).sort_index(), sums_of(cells) / 20, rtol=1e-5)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"where": {"cell_type": "NK"}}, "Choose from 'B', 'T'"),
        ({"pseudobulk": "doner"}, "Did you mean 'donor'"),
        ({"pseudobulk": "pct_counts_mt"}, "has 10 cells or more"),
    ],
)
def test_faults_are_named(cells, keys, message):
    with pytest.raises(InputError, match=message):
        load(saved(cells), **T_CELLS | keys)


def test_cells_without_pseudobulk_are_grouped_by_donor_or_refused(cells):
    dataset, findings = load(saved(cells), label="disease", scale="counts")
    assert len(set(dataset.groups)) == 9 and "`pseudobulk`" in said(findings, "single_cells")
    cells.obs = cells.obs.rename(columns={"donor": "orig.ident"})
    with pytest.raises(InputError, match=r"look like single cells.*'orig\.ident'"):
        load(saved(cells), label="disease", scale="counts")
    assert len(set(load("cells.h5ad", label="disease", scale="counts", group="orig.ident")[0].groups)) == 9


def test_sparse_counts_of_sorted_cells_are_not_single_cells_unless_they_have_barcodes(cells):
    cells.obs = cells.obs[["disease", "cell_type"]]
    assert not said(load(saved(cells), label="disease", scale="counts")[1], "single_cells")
    cells.obs_names = [f"AAACCTGAGCGATAGC-{k}" for k in range(len(cells))]
    with pytest.raises(InputError, match="look like single cells"):
        load(saved(cells), label="disease", scale="counts")
