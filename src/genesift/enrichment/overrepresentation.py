"""The hypergeometric test of one gene list against one library."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control

from genesift.enrichment.results import LARGEST_SET, SMALLEST_SET


class Library:
    """Gene sets cut to the background: the measured genes that have a symbol. Both come from `human_symbols`."""

    def __init__(self, gene_sets: Mapping[str, Iterable[str]], background: Iterable[str]) -> None:
        self.background = set(background)
        self._p_by_length: dict[int, dict[tuple[int, int], float]] = {}
        measured = {term: self.background.intersection(genes) for term, genes in sorted(gene_sets.items())}
        self.sets = {
            term: genes for term, genes in measured.items() if SMALLEST_SET <= len(genes) <= LARGEST_SET
        }

    def test(self, genes: Iterable[str]) -> pd.DataFrame:
        """The terms that overlap `genes`, best first. The corrections count every term, overlapping or not."""
        query = self.background.intersection(genes)
        hits = {term: sorted(members & query) for term, members in self.sets.items()}
        shapes = {term: (len(hits[term]), len(members)) for term, members in self.sets.items()}
        p_of_shape = self._p_values(query, shapes)
        p_values = np.array([p_of_shape.get(shape, 1.0) for shape in shapes.values()])
        table = pd.DataFrame(list(shapes.values()), columns=["overlap", "set_size"])
        table.insert(0, "term", list(shapes))
        table["p_value"] = p_values
        table["p_bh"] = false_discovery_control(p_values) if len(table) else p_values
        table["p_bonferroni"] = np.minimum(p_values * len(table), 1)
        table["genes"] = [";".join(symbols) for symbols in hits.values()]
        return table[table["overlap"] > 0].sort_values("p_value", kind="stable", ignore_index=True)

    def _p_values(self, query: set[str], shapes: dict[str, tuple[int, int]]) -> dict[tuple[int, int], float]:
        # A p-value depends on the sizes alone, so one term stands for all of its shape, in any list of this length.
        known = self._p_by_length.setdefault(len(query), {})
        if standing := {shape: term for term, shape in shapes.items() if shape[0] and shape not in known}:
            from gseapy.stats import calc_pvalues  # slow to import, and genes without symbols never get here

            sets = {term: self.sets[term] for term in standing.values()}
            terms, p_values, *_ = calc_pvalues(query, sets, len(self.background))
            known |= {shapes[term]: min(float(p), 1.0) for term, p in zip(terms, p_values, strict=True)}
        return known
