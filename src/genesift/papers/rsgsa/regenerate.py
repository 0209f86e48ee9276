"""All that is regenerated of the RSGSA paper."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from genesift.papers.backgrounds import enrich
from genesift.papers.results import Results
from genesift.papers.rsgsa import figures, findings, tables
from genesift.papers.runs import Runs

_LIBRARIES = {"go_bp": ["go_bp"], "disease": ["disease"], "pathways": ["reactome", "wikipathways"]}


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    published, claims, colon = runs["published"], paper["claims"], runs["published"]["colon"]
    groups = {group: [published[role] for role in roles] for group, roles in paper["groups"].items()}
    compared = {
        group: tables.comparison(published, runs["held_out"], roles)
        for group, roles in paper["groups"].items()
    }
    gains = pd.concat({group: tables.gains(table) for group, table in compared.items()}, names=["datasets"])
    classifiers = tables.by_classifier(runs["classifiers"]["colon"], runs["classifiers_held_out"]["colon"])
    weights, top_genes = tables.first_step_weights(colon), tables.top_genes(colon)
    enriched = {kind: enrich(colon, "rsgsa", libraries) for kind, libraries in _LIBRARIES.items()}
    return Results(
        tables={
            "table_2_two_class": tables.with_means(compared["two-class"]),
            "table_3_multi_class": tables.with_means(compared["multi-class"]),
            "gains": gains.reset_index(),
            "classifiers": classifiers.reset_index(),
            "table_4_top_genes": top_genes,
            **{
                f"table_{number}_{kind}": enriched[kind].top_terms()
                for number, kind in enumerate(enriched, 5)
            },
        },
        figures={
            "figure_1_means": figures.mean_curves(compared),
            "figure_2_gains": figures.gain_bars(compared),
            "figure_3_classifiers": figures.classifier_curves(classifiers, colon),
            "figure_4_weights": figures.weight_spread(weights, colon),
        },
        claims=[
            *findings.comparison_findings(compared, groups, claims),
            findings.classifier_finding(classifiers, colon, claims["classifiers"]),
            *findings.weight_findings(weights, colon, claims),
            findings.top_gene_finding(colon, len(top_genes), claims["top_genes"]),
            *(findings.term_finding(enriched[kind], colon, claims[kind]) for kind in enriched),
        ],
    )
