"""All that is regenerated of the REDISC paper."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from genesift.papers.redisc.figures import accuracy, genes_kept
from genesift.papers.redisc.findings import gain_findings, rivalry_findings, size_findings
from genesift.papers.redisc.sweep import paper_table, sweep_table
from genesift.papers.results import Results
from genesift.papers.runs import Runs


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    by_role, claims = runs["sweep"], paper["claims"]
    both = list(by_role.values())
    sweep = sweep_table(both)
    return Results(
        tables={
            f"table_{number}_{role}_{extractor}": paper_table(sweep, by_role[role].name, extractor)
            for number, (role, extractor) in enumerate(product(by_role, ("pls", "pca")), start=1)
        },
        figures={
            "figure_1_genes": genes_kept(sweep),
            "figure_2_colon": accuracy(sweep, by_role["colon"].name),
            "figure_3_leukemia": accuracy(sweep, by_role["leukemia"].name),
        },
        claims=[
            *size_findings(sweep, both, claims),
            *rivalry_findings(sweep, both, claims),
            *gain_findings(sweep, by_role, claims),
        ],
    )
