"""The claims of the paper's prose."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from genesift.papers.backgrounds import Backgrounds
from genesift.papers.claims import (
    LEAST_LEAD,
    Claim,
    against_best_rival,
    judge,
    leads,
    listed,
    over_seeds,
    reaches,
    span,
)
from genesift.papers.rsgsa.genes import enriched_genes, ranks_of
from genesift.papers.rsgsa.tables import UNBIASED, gains
from genesift.papers.rsgsa.weights import OURS, THEIRS
from genesift.papers.runs import Run
from genesift.registry import CLASSIFIERS

# Informedness moves twice as far as balanced accuracy.
_LEAST_LEADS = {"jaccard": LEAST_LEAD, "informedness": 2 * LEAST_LEAD, UNBIASED: 2 * LEAST_LEAD}


def comparison_verdicts(
    table: pd.DataFrame, runs: Mapping[str, Run], paper: Mapping[str, Any]
) -> Iterator[Claim]:
    """The claims about each group of data sets that `runs` has."""
    for statement in paper["claims"].values():
        test = statement.get("best") or statement.get("gain")
        if test and set(paper["groups"][test["group"]]) <= runs.keys():
            judged = [runs[role] for role in paper["groups"][test["group"]] if role != test.get("except")]
            measure, rows = _best if "best" in statement else _gain, table.loc[[run.name for run in judged]]
            unbiased = (
                measure(rows, test | {"measure": UNBIASED})[0] if test["measure"] == "informedness" else ""
            )
            yield judge(statement, *measure(rows, test), judged, unbiased)


def classifier_verdict(table: pd.DataFrame, run: Run, statement: Mapping[str, Any]) -> Claim:
    means = table["rsgsa"].groupby(["measure", "classifier"], sort=False).mean()
    measured, unbiased = (
        listed(f"{CLASSIFIERS[name].title} {value:.2f}" for name, value in means[measure].items())
        for measure in ("informedness", UNBIASED)
    )
    gap = means["informedness"].max() - means["informedness"].min()
    return judge(statement, measured, reaches(statement["largest_gap"], gap), [run], unbiased)


def weight_verdicts(variations: pd.DataFrame, run: Run, claims: Mapping[str, Any]) -> Iterator[Claim]:
    """Each draw counts as a seed."""
    by_reading = variations.groupby(["machine", "flipped"])
    for kind in ("heaviest", "lightest"):
        statement = claims[f"{kind}_weights"]
        for reading in (OURS, THEIRS):
            values, own = by_reading.get_group(reading)[kind], {"claim": f"{statement['claim']} ({reading})"}
            words = f"median {values.median():.0%}; {span(values, '{:.0%}')} by draw"
            yield from over_seeds(
                [judge(statement | own, words, holds, [run])] for holds in values.between(*statement["range"])
            )


def gene_verdicts(
    run: Run, backgrounds: Mapping[str, Backgrounds], paper: Mapping[str, Any]
) -> Iterator[Claim]:
    for statement in paper["claims"].values():
        if "symbols" in statement:
            yield _top_gene_verdict(run, statement)
        elif "library" in statement:
            library = paper["libraries"][statement["library"]]
            tested, genes = backgrounds[statement["library"]], enriched_genes(run, statement["names"])
            count = tested.n_passing(genes)
            yield judge(
                statement, f"{count} terms", 2 * count >= library["terms"], [run], tested.yardsticks(genes)
            )


def _top_gene_verdict(run: Run, statement: Mapping[str, Any]) -> Claim:
    ranks = ranks_of(run, statement["symbols"], statement["names"])
    if len(ranks) < len(statement["symbols"]):
        return judge(statement, "not all are annotated", None, [run])
    words = "ranks " + ", ".join(f"{rank}" for rank in ranks.values())
    return judge(statement, words, max(ranks.values()) <= statement["top"], [run])


def _best(table: pd.DataFrame, test: Mapping[str, Any]) -> tuple[str, bool | None]:
    means = table.xs(test["measure"], level="measure").groupby("dataset", sort=False).mean()
    words, margins = against_best_rival(means, "rsgsa", "{:.2f}")
    return words, leads(margins, _LEAST_LEADS[test["measure"]])


def _gain(table: pd.DataFrame, test: Mapping[str, Any]) -> tuple[str, bool | None]:
    by_count = gains(table).xs(test["measure"])[test["rival"]]
    words = f"mean {by_count.mean():+.1%} ({span(by_count, '{:+.1%}')} by gene count)"
    return words, reaches(by_count.mean(), test["least"])
