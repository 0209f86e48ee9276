"""A study's enrichment results, and their files."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import networkx as nx
import pandas as pd

from genesift.tsv import write_tsv

SMALLEST_SET, LARGEST_SET = 10, 500
SIGNIFICANCE = 0.05
SIGNATURE = "(signature)"  # not a name that a selector can have
MAP_JACCARD = 0.25
_MAP_TERMS = 25


@dataclass(frozen=True)
class Enrichment:
    n_background: int  # distinct symbols among the measured genes
    list_sizes: dict[str, tuple[int, int]]  # by gene list: its genes, and those of them that have a symbol
    tables: dict[str, pd.DataFrame]  # by library; the column `selector` names the gene list
    maps: dict[str, nx.Graph]  # by library, for the signature's selector

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, table in self.tables.items():
            write_tsv(table, folder / f"{name}.tsv")
            nx.write_graphml(self.maps[name], folder / f"{name}.graphml")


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
