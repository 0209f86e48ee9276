"""All that is regenerated of the RSGSA paper."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from genesift.enrichment.results import SIGNIFICANCE
from genesift.papers.backgrounds import Backgrounds
from genesift.papers.claims import Claim, over_seeds
from genesift.papers.results import Results
from genesift.papers.rsgsa import figures, genes, tables, verdicts, weights
from genesift.papers.runs import Run, Runs, by_seed


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    def judge_comparison(seeded: Mapping[str, Run]) -> Iterator[Claim]:
        return verdicts.comparison_verdicts(tables.comparison(seeded, held_out), seeded, paper)

    def judge_colon(seeded: Run) -> Iterator[Claim]:
        table = tables.by_classifier(seeded, held_out["colon"])
        yield verdicts.classifier_verdict(table, seeded, claims["classifiers"])
        yield from verdicts.gene_verdicts(seeded, backgrounds, paper)

    published, held_out, claims = runs["published"], runs["held_out"], paper["claims"]
    colon, everything = runs["classifiers"]["colon"], tables.comparison(published, held_out)
    compared = {
        group: everything.loc[[published[role].name for role in roles]]
        for group, roles in paper["groups"].items()
    }
    gains = pd.concat({group: tables.gains(table) for group, table in compared.items()}, names=["datasets"])
    classifiers = {
        run.name: tables.by_classifier(run, held_out[role])
        for role, run in (runs["classifiers"] | runs["supplement"]).items()
    }
    draws = weights.draw_weights(colon)
    variations = weights.variation_table(draws)
    backgrounds = {
        name: Backgrounds(colon, library["gene_sets"], library["correction"], SIGNIFICANCE)
        for name, library in paper["libraries"].items()
    }
    term_counts = genes.term_counts(colon, backgrounds)
    return Results(
        tables={
            "table_2_two_class": tables.with_means(compared["two-class"]),
            "table_3_multi_class": tables.with_means(compared["multi-class"]),
            "gains": gains.reset_index(),
            "readings": tables.by_reading(runs["readings"].values(), paper["readings"]),
            "classifiers": pd.concat(classifiers, names=["dataset"]).reset_index(),
            "weights": variations,
            "table_4_top_genes": genes.top_genes(published["colon"]),
            **{
                f"table_{number}_{name}": genes.top_terms(colon, backgrounds[name])
                for number, name in enumerate(backgrounds, 5)
            },
            "term_counts": term_counts,
        },
        figures={
            "figure_1_means": figures.mean_curves(compared),
            "figure_2_gains": figures.gain_bars(compared),
            "figure_3_classifiers": figures.classifier_curves(classifiers[colon.name], colon),
            "classifiers_by_dataset": figures.classifiers_by_dataset(classifiers),
            "figure_4_weights": figures.weight_spread(weights.typical(draws[weights.THEIRS]), colon),
            "weights_by_draw": figures.variation_by_draw(variations, claims),
            "term_counts": figures.term_counts(term_counts, paper["libraries"]),
        },
        claims=[
            *over_seeds(map(judge_comparison, by_seed(published))),
            *verdicts.weight_verdicts(variations, colon, claims),
            *over_seeds(map(judge_colon, colon.by_seed)),
        ],
    )
