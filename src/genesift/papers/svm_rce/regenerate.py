"""All that is regenerated of the SVM-RCE paper."""

from collections.abc import Mapping
from typing import Any

from genesift.papers.claims import over_seeds
from genesift.papers.results import Results
from genesift.papers.runs import Runs, by_seed
from genesift.papers.svm_rce import figures, structure, tables, verdicts


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    main, claims = runs["table"], paper["claims"]
    leukemia, prostate = main["leukemia_3571"], main["prostate"]
    split, stand_in = runs["split"]["leukemia"], runs["stand_in"]["leukemia_3571"]
    table, errors = tables.table_1_with_seeds(by_seed(main), paper["table_1"]), tables.split_errors(split)
    error_range = tables.split_errors_over_seeds(split)
    levels, restarts = tables.level_table(stand_in, "figure_1"), tables.restarts_table(stand_in)

    published_errors = {claims[key]["genes"]: claims[key]["errors"] for key in ("split_3", "split_7")}
    for_head_and_neck = f"{leukemia.name}, standing in for head and neck (I)"
    for_ctcl = f"{prostate.name}, standing in for CTCL (I)"
    return Results(
        tables={
            "table_1": table,
            "starting_genes": tables.by_starting_genes(runs["more_genes"].values()),
            "split_errors": errors.join(error_range).reset_index(),
            "levels": levels,
            "restarts": restarts,
        },
        figures={
            "table_1_accuracy": figures.published_and_measured(table),
            "split_errors": figures.errors_by_genes(errors, error_range, split, published_errors),
            "figure_1_levels": figures.accuracy_by_level(levels, for_head_and_neck),
            "figure_2_heat_maps": structure.clustered_heat_maps(prostate, for_ctcl),
            "scaling": structure.scaling({for_head_and_neck: leukemia, for_ctcl: prostate}),
            "spread": figures.spread(table, list(main.values())),
        },
        claims=[
            *over_seeds(verdicts.table_verdicts(seeded, paper) for seeded in by_seed(main)),
            *over_seeds(
                [
                    verdicts.start_verdict(
                        tables.by_starting_genes(seeded.values()), seeded, claims["more_genes"]
                    )
                ]
                for seeded in by_seed(runs["more_genes"])
            ),
            *over_seeds(verdicts.split_verdicts(run, claims) for run in split.by_seed),
            verdicts.named_genes_verdict(split, claims["named_genes"]),
            *verdicts.stand_in_verdicts(table, levels, restarts, leukemia, claims),
        ],
    )
