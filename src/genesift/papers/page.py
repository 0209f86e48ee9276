"""All papers' claims in one table, and the page that shows them."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from genesift.papers.protocols import description
from genesift.report.page import render
from genesift.tsv import read_tsv


def all_claims(folders: Mapping[str, Path]) -> pd.DataFrame:
    """`folders` has each paper's results."""
    tables = {paper: read_tsv(folder / "claims.tsv") for paper, folder in folders.items()}
    return pd.concat(tables, names=["paper"]).reset_index("paper").reset_index(drop=True).fillna("")


def papers_report(folders: Mapping[str, Path], claims: pd.DataFrame, is_reduced: bool) -> str:
    papers = {}
    for paper, folder in folders.items():
        described = description(paper)
        figures, tables = described["figures"].items(), described["tables"].items()
        papers[paper] = described | {
            "claims": claims[claims["paper"] == paper].to_dict("records"),
            "figures": [(folder / f"figures/{name}.png", caption) for name, caption in figures],
            "tables": [(read_tsv(folder / f"tables/{name}.tsv"), caption) for name, caption in tables],
        }
    return render("papers.html", papers=papers, is_reduced=is_reduced)
