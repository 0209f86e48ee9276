import numpy as np
import pandas as pd
import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GENESIFT_MIRROR", raising=False)


@pytest.fixture
def matrix():
    """Log values of 8 genes with awkward ids, in rows, and 12 samples."""
    genes = ["007", "NA", "HLA-A", "1007_s_at", "1e5", "TP53", "MARCH1", "g8"]
    values = np.random.default_rng(0).normal(8, 2, size=(8, 12)).round(4)
    return pd.DataFrame(values, pd.Index(genes, name="gene"), [f"S-{number}" for number in range(12)])


@pytest.fixture
def sheet(matrix):
    return pd.DataFrame({"sample": matrix.columns, "diagnosis": ["normal"] * 5 + ["tumour"] * 7})
