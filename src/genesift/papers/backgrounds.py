"""Enrichment of a selector's top genes against two backgrounds."""

from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

from genesift.data.catalog.entries import gene_set_file
from genesift.data.catalog.gene_sets import read_gmt
from genesift.enrichment.overrepresentation import Library
from genesift.papers.runs import Run

_TOP_TERMS = 10


@dataclass(frozen=True)
class Enriched:
    whole: (
        pd.DataFrame
    )  # against all of the library's genes, which credits the selector with the array's bias
    measured: pd.DataFrame  # against the genes that the selector could have chosen
    measured_sets: dict[str, set[str]]

    def top_terms(self) -> pd.DataFrame:
        table = self.whole.head(_TOP_TERMS).copy()
        unbiased = table["term"].map(self.measured.set_index("term")["p_bh"])
        table.insert(len(table.columns) - 1, "p_bh_unbiased", unbiased)
        return table

    def counts(self, correction: str, level: float) -> tuple[int, int]:
        """Significant terms against each background."""
        return int((self.whole[correction] < level).sum()), int((self.measured[correction] < level).sum())


def enrich(run: Run, selector: str, libraries: Collection[str]) -> Enriched:
    """The study's libraries of these names are tested as one."""
    sets: dict[str, list[str]] = {}
    for entry in run.study["gene_sets"]:
        if entry["name"] in libraries:
            sets |= read_gmt(gene_set_file(entry))
    symbols = [symbol.upper() for symbol in run.dataset.symbols]
    top = [symbols[gene] for gene in run.ranking(selector)[: run.study["enrichment_genes"]]]
    whole = Library(sets, {gene for members in sets.values() for gene in members})
    measured = Library(sets, {symbols[gene] for gene in run.outcome.final_fold.preparation.genes} - {""})
    return Enriched(whole.test(top), measured.test(top), measured.sets)
