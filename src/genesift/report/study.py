"""report.html: one data set's results for a reader."""

from pathlib import Path
from typing import TYPE_CHECKING

import yaml

from genesift.enrichment.results import SIGNATURE, SIGNIFICANCE
from genesift.report.methods import methods_paragraph, prefilter_notes
from genesift.report.page import render
from genesift.settings import largest_panel

if TYPE_CHECKING:
    from genesift.study.result import StudyResult

_TOP_GENES = 10


def study_report(result: "StudyResult", figures: Path) -> str:
    dataset, enrichment, study, summary = result.dataset, result.enrichment, result.study, result.summary
    tables = {
        name: getattr(result, name) for name in ("audit", "signature", "samples", "performance", "stability")
    }
    rankings = result.rankings[result.rankings["rank"] <= _TOP_GENES]
    rankings = rankings.assign(gene=rankings["symbol"].where(rankings["symbol"] != "", rankings["gene"]))
    return render(
        "study.html",
        dataset=dataset,
        study=study,
        summary=summary,
        **tables,
        top_genes=rankings.groupby("selector", sort=False)["gene"]
        .agg(", ".join)
        .reset_index(name="top_genes"),
        largest_panel=largest_panel(study),
        figures={path.stem: path for path in sorted(figures.glob("*.png"))},
        enrichment=enrichment,
        signature_list=SIGNATURE,
        significance=SIGNIFICANCE,
        prefilter_notes=prefilter_notes(dataset, study),
        methods=methods_paragraph(dataset, study, summary, enrichment),
        resolved_config=yaml.safe_dump(
            {key: value for key, value in sorted(study.items()) if key not in ("jobs", "papers")},
            allow_unicode=True,
            default_flow_style=None,
        ),
    )
