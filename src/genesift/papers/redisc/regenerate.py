"""All that is regenerated of the REDISC paper."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from genesift.papers.claims import over_seeds
from genesift.papers.redisc.figures import accuracy, genes_kept
from genesift.papers.redisc.sweep import paper_table, sweep_table
from genesift.papers.redisc.verdicts import verdicts
from genesift.papers.results import Results
from genesift.papers.runs import Runs, by_seed


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    by_role = runs["sweep"]
    sweep = sweep_table(by_role.values())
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
        claims=over_seeds(verdicts(seeded, paper["claims"]) for seeded in by_seed(by_role)),
    )
