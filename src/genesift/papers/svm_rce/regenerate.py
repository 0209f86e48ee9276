"""All that is regenerated of the SVM-RCE paper."""

from collections.abc import Mapping
from typing import Any

from genesift.papers.results import Results
from genesift.papers.runs import Runs
from genesift.papers.svm_rce import figures, findings, structure, tables


def regenerate(runs: Runs, paper: Mapping[str, Any]) -> Results:
    main, claims = runs["table"], paper["claims"]
    leukemia, prostate = main["leukemia_3571"], main["prostate"]
    split, stand_in = runs["split"]["leukemia"], runs["stand_in"]["leukemia_3571"]
    table, errors = tables.table_1(main, paper["table_1"]), tables.split_errors(split)
    levels, restarts = tables.level_table(stand_in, "figure_1"), tables.restarts_table(stand_in)

    published_errors = {claims[key]["genes"]: claims[key]["errors"] for key in ("split_3", "split_7")}
    for_head_and_neck = f"{leukemia.name}, standing in for head and neck (I)"
    for_ctcl = f"{prostate.name}, standing in for CTCL (I)"
    return Results(
        tables={
            "table_1": table,
            "split_errors": errors.reset_index(),
            "levels": levels,
            "restarts": restarts,
        },
        figures={
            "table_1_accuracy": figures.published_and_measured(table),
            "split_errors": figures.errors_by_genes(errors, split, published_errors),
            "figure_1_levels": figures.accuracy_by_level(levels, for_head_and_neck),
            "figure_2_heat_maps": structure.clustered_heat_maps(prostate, for_ctcl),
            "scaling": structure.scaling({for_head_and_neck: leukemia, for_ctcl: prostate}),
            "spread": figures.spread(table, list(main.values())),
        },
        claims=[
            *findings.cell_findings(table, main, paper),
            *findings.level_findings(main, paper),
            *findings.rivalry_findings(table, main, claims),
            *findings.split_findings(errors, split, claims),
            *findings.stand_in_findings(table, levels, restarts, leukemia, claims),
        ],
    )
