"""The tables that compare selectors."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from genesift.data.dataset import Dataset
from genesift.evaluation.metrics import METRICS
from genesift.evaluation.outcome import Outcome
from genesift.evaluation.stability import mean_jaccard, nogueira
from genesift.registry import ALL_GENES
from genesift.settings import Study, largest_panel
from genesift.tsv import write_tsv


@dataclass(frozen=True)
class Comparison:
    outcome: Outcome
    performance: pd.DataFrame
    stability: pd.DataFrame
    rankings: pd.DataFrame

    def write(self, folder: Path) -> None:
        for name in ("performance", "stability", "rankings"):
            write_tsv(getattr(self, name), folder / f"{name}.tsv")


def compare(dataset: Dataset, outcome: Outcome, study: Study) -> Comparison:
    rankings = rankings_table(dataset, outcome, largest_panel(study))
    return Comparison(outcome, performance_table(dataset, outcome), stability_table(outcome), rankings)


def performance_table(dataset: Dataset, outcome: Outcome) -> pd.DataFrame:
    """A row for each of `outcome.pipelines`: each measure's mean and standard deviation over repeats."""
    table = pd.DataFrame(outcome.pipelines)
    table["n_genes"] = [outcome.mean_size(p.selector, p.subset) for p in outcome.pipelines]
    metrics = outcome.metrics(outcome.scores)
    for name in METRICS:
        by_repeat = pd.DataFrame(metrics[name])
        table[name], table[f"{name}_sd"] = by_repeat.mean(axis=1), by_repeat.std(axis=1).round(12)
    return table.assign(positive=dataset.positive, selection_saw_test=outcome.selection_saw_test)


def stability_table(outcome: Outcome) -> pd.DataFrame:
    rows = []
    for selector, subset in dict.fromkeys(p[:2] for p in outcome.pipelines if p.selector != ALL_GENES):
        subsets = outcome.subsets(selector, subset)
        size, index = np.mean(list(map(len, subsets))), nogueira(subsets, outcome.n_usable_genes)
        rows.append((selector, subset, size, mean_jaccard(subsets), *index))
    columns = ["selector", "subset", "n_genes", "jaccard", "nogueira", "nogueira_low", "nogueira_high"]
    return pd.DataFrame(rows, columns=columns)


def rankings_table(dataset: Dataset, outcome: Outcome, subset: str) -> pd.DataFrame:
    """Each selector's ranking on all samples, with the share of folds that had the gene in `subset`."""
    genes, symbols = np.array(dataset.genes, dtype=object), np.array(dataset.symbols, dtype=object)
    parts = []
    for selector, final in outcome.final.items():
        if final.ranking is None:
            continue
        order = np.concatenate([final.ranking, np.setdiff1d(np.arange(len(genes)), final.ranking)])
        ranking = {
            "selector": selector,
            "rank": np.arange(1, len(order) + 1),
            "gene": genes[order],
            "symbol": symbols[order],
            "subset": subset,
            "selection_frequency": outcome.frequencies(selector, subset, order),
        }
        parts.append(pd.DataFrame(ranking))
    return pd.concat(parts, ignore_index=True)
