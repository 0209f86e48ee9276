"""A study's enrichment results, and their files."""

import re
from dataclasses import dataclass
from itertools import combinations
from math import inf
from pathlib import Path

import networkx as nx
import pandas as pd

from genesift.data.names import made_unique
from genesift.tsv import write_tsv

SMALLEST_SET, LARGEST_SET = 10, 500
SIGNIFICANCE = 0.05
SIGNATURE = "(signature)"  # not a name that a selector can have
MAP_JACCARD = 0.25
_MAP_TERMS, _BEST_TERMS = 25, 15
_NOT_IN_XML = re.compile(r"[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class Enrichment:
    n_background: int  # distinct symbols among the measured genes
    list_sizes: dict[str, tuple[int, int]]  # by gene list: its genes, and those of them that have a symbol
    tables: dict[str, pd.DataFrame]  # by library; the column `selector` names the gene list
    maps: dict[str, nx.Graph]  # by library, for the top genes of the panel's selector

    def of_the_panel(self, library: str, below: float = inf) -> pd.DataFrame:
        """The terms of the panel's markers whose adjusted p is below this, best first."""
        table = self.tables[library]
        return table[(table["selector"] == SIGNATURE) & (table["p_bh"] < below)]

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, table in self.tables.items():
            write_tsv(table, folder / f"{name}.tsv")
            nx.write_graphml(_fit_for_xml(self.maps[name]), folder / f"{name}.graphml")


def enrichment_map(table: pd.DataFrame, sets: dict[str, set[str]]) -> nx.Graph:
    """One gene list's best terms, joined where their gene sets have a high Jaccard index."""
    graph = nx.Graph()
    for row in table.head(_MAP_TERMS).drop(columns="selector").to_dict("records"):
        graph.add_node(row["term"], **row, significant=bool(row["p_bh"] < SIGNIFICANCE))
    for first, second in combinations(graph, 2):
        jaccard = len(sets[first] & sets[second]) / len(sets[first] | sets[second])
        if jaccard >= MAP_JACCARD:
            graph.add_edge(first, second, jaccard=jaccard)
    return graph


def best_terms(table: pd.DataFrame) -> list[str]:
    """Of any gene list."""
    return table.sort_values("p_value", kind="stable")["term"].unique()[:_BEST_TERMS].tolist()


def readable_term(term: str) -> str:
    """MSigDB writes such as `GO_CELL_CYCLE`."""
    return term.removeprefix("GO_").replace("_", " ").capitalize() if term.isupper() else term


def _fit_for_xml(graph: nx.Graph) -> nx.Graph:
    """XML cannot hold most control characters, even escaped."""
    names = made_unique([_NOT_IN_XML.sub("\ufffd", term) for term in graph])
    fit = nx.relabel_nodes(graph, dict(zip(graph, names, strict=True)))
    for _, values in fit.nodes(data=True):
        values |= {key: _NOT_IN_XML.sub("\ufffd", values[key]) for key in ("term", "genes")}
    return fit
