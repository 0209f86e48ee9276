"""The claims of the paper's prose."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from genesift.enrichment.results import SIGNIFICANCE
from genesift.papers.backgrounds import Enriched
from genesift.papers.claims import Claim, is_ahead, judge, lead, listed
from genesift.papers.rsgsa.tables import UNBIASED, extremes, gains, variation
from genesift.papers.runs import Run
from genesift.registry import CLASSIFIERS


def comparison_findings(
    tables: Mapping[str, pd.DataFrame], groups: Mapping[str, list[Run]], claims: Mapping[str, Any]
) -> Iterator[Claim]:
    for statement in claims.values():
        if test := statement.get("best") or statement.get("gain"):
            measure, table = _best if "best" in statement else _gain, tables[test["group"]]
            unbiased = (
                measure(table, test | {"measure": UNBIASED})[0] if test["measure"] == "informedness" else ""
            )
            yield judge(statement, *measure(table, test), groups[test["group"]], unbiased)


def classifier_finding(table: pd.DataFrame, run: Run, statement: Mapping[str, Any]) -> Claim:
    means = table["rsgsa"].groupby(["measure", "classifier"], sort=False).mean()
    measured, unbiased = (
        listed(f"{CLASSIFIERS[name].title} {value:.2f}" for name, value in means[measure].items())
        for measure in ("informedness", UNBIASED)
    )
    gap = means["informedness"].max() - means["informedness"].min()
    return judge(statement, measured, not is_ahead(gap, statement["largest_gap"]), [run], unbiased)


def weight_findings(weights: pd.DataFrame, run: Run, claims: Mapping[str, Any]) -> Iterator[Claim]:
    for kind, some in extremes(weights).items():
        statement, values = claims[f"{kind}_weights"], variation(some)
        low, high = statement["range"]
        words = f"{values.min():.0%} to {values.max():.0%}, median {values.median():.0%}"
        yield judge(statement, words, low <= values.median() <= high, [run])


def top_gene_finding(run: Run, n_top: int, statement: Mapping[str, Any]) -> Claim:
    ranked = [run.dataset.symbols[gene] for gene in run.ranking("rsgsa")]
    ranks = {symbol: ranked.index(symbol) + 1 for symbol in statement["symbols"] if symbol in ranked}
    words = listed(
        f"{symbol} ranks {ranks[symbol]:,}" if symbol in ranks else f"{symbol} is not annotated"
        for symbol in statement["symbols"]
    )
    return judge(statement, words, max(ranks.values()) <= n_top if ranks else None, [run])


def term_finding(enriched: Enriched, run: Run, statement: Mapping[str, Any]) -> Claim:
    whole, measured = enriched.counts(statement["correction"], SIGNIFICANCE)
    return judge(
        statement, f"{whole} significant", 2 * whole >= statement["terms"], [run], f"{measured} significant"
    )


def _best(table: pd.DataFrame, test: Mapping[str, Any]) -> tuple[str, bool]:
    return lead(table.xs(test["measure"], level="measure").groupby("dataset", sort=False).mean(), "rsgsa")


def _gain(table: pd.DataFrame, test: Mapping[str, Any]) -> tuple[str, bool]:
    by_count = gains(table).xs(test["measure"])[test["rival"]]
    words = f"mean {by_count.mean():+.1%} ({by_count.min():+.1%} to {by_count.max():+.1%} by gene count)"
    return words, not is_ahead(test["least"], by_count.mean())
