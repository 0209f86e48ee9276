"""All that is regenerated of the DKBCGS paper."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from genesift.papers.backgrounds import Backgrounds
from genesift.papers.claims import Claim, over_seeds
from genesift.papers.dkbcgs import figures, genes, tables, verdicts
from genesift.papers.dkbcgs.search import TOP_GENES, Searched, search
from genesift.papers.results import Results
from genesift.papers.runs import Run, Runs, by_seed


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    def search_all(some: Mapping[str, Run]) -> dict[str, Searched]:
        return {role: search(run, paper["grid"]) for role, run in some.items()}

    def judge_seed(searched: Mapping[str, Searched]) -> Iterator[Claim]:
        table = tables.best_of_grid(searched.values()).merge(unbiased)
        yield from verdicts.accuracy_verdicts(
            table, {role: each.run for role, each in searched.items()}, paper
        )
        yield verdicts.error_verdict(searched, held_out, paper)

    first, claims = runs["published"], paper["claims"]
    dlbcl, gastric = first["dlbcl"], first["gastric"]
    published, held_out = search_all(first), search_all(runs["held_out"])
    unbiased, costs = tables.unbiased_best(held_out.values()), tables.cost_table(runs["held_out"].values())
    best = (
        tables.best_of_grid(published.values())
        .merge(unbiased)
        .merge(costs[["dataset", "selector", "milliseconds"]])
    )
    two_class = [role for role in first if role not in paper["groups"]["multi-class"]]
    is_two_class = best["dataset"].isin([first[role].name for role in two_class])
    backgrounds = Backgrounds(dlbcl, ["go_bp"], "p_value", claims["enriched"]["level"])
    return Results(
        tables={
            "table_2_two_class": best[is_two_class],
            "table_3_multi_class": best[~is_two_class],
            "costs": costs,
            "enrichment": backgrounds.top_terms(dlbcl.ranking("dkbcgs")[:TOP_GENES]),
        },
        figures={
            "figures_1_2_kernels": figures.kernel_curves(),
            "figure_3_errors": figures.errors_by_genes(published, held_out),
            "figure_4_components": genes.components(gastric),
            "figure_5_enrichment_map": genes.terms(backgrounds, dlbcl),
            "figure_6_heat_maps": genes.heat_maps(first["colon"], 9),
            "figure_7_roc": figures.roc_curves(published, held_out, two_class),
            "figure_8_heat_maps": genes.heat_maps(first["lymphoma"], 20),
            "figure_9_quantiles": genes.quantile_plots(gastric),
            "figure_10_histograms": genes.histograms(gastric),
            "figure_s1_levels": genes.class_levels(gastric),
        },
        claims=[
            *over_seeds(map(judge_seed, chain([published], map(search_all, by_seed(first)[1:])))),
            *verdicts.cost_verdicts(costs, first, paper),
            verdicts.enrichment_verdict(backgrounds, dlbcl, claims["enriched"]),
            verdicts.t_test_verdict(gastric, claims["mean_p"]),
        ],
    )
