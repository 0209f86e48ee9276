"""All that is regenerated of the DKBCGS paper."""

from collections.abc import Mapping
from typing import Any

from genesift.papers.backgrounds import enrich
from genesift.papers.dkbcgs import figures, findings, genes, tables
from genesift.papers.results import Results
from genesift.papers.runs import Runs, rows_of


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    published, held_out, claims = runs["published"], runs["held_out"], paper["claims"]
    two_class, multi_class = ({role: published[role] for role in roles} for roles in paper["groups"].values())
    best, costs = tables.best_of_counts(published, held_out), tables.cost_table(held_out.values())
    timed = best.merge(costs[["dataset", "selector", "milliseconds"]], how="left")
    enriched = enrich(published["dlbcl"], "dkbcgs", ["go_bp"])
    return Results(
        tables={
            "table_2_two_class": rows_of(timed, two_class.values()),
            "table_3_multi_class": rows_of(timed, multi_class.values()),
            "costs": costs,
            "enrichment": enriched.top_terms(),
        },
        figures={
            "figures_1_2_kernels": figures.kernel_curves(),
            "figure_3_errors": figures.errors_by_genes(published, held_out),
            "figure_4_components": genes.components(published["gastric"]),
            "figure_5_enrichment_map": genes.terms(enriched, published["dlbcl"]),
            "figure_6_heat_maps": genes.heat_maps(published["colon"], 9),
            "figure_7_roc": figures.roc_curves(best, published, held_out, list(two_class)),
            "figure_8_heat_maps": genes.heat_maps(published["lymphoma"], 20),
            "figure_9_quantiles": genes.quantile_plots(published["gastric"]),
            "figure_10_histograms": genes.histograms(published["gastric"]),
        },
        claims=[
            *findings.two_class_findings(best, two_class, claims),
            *findings.multi_class_findings(best, multi_class, claims),
            *findings.kbcgs_findings(best, costs, published, claims),
            *findings.time_findings(costs, two_class, claims),
            findings.error_finding(published, held_out, claims["error_falls"]),
            *findings.gene_findings(enriched, published, claims),
        ],
    )
