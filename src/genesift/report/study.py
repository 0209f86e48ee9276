"""report.html: one data set's results for a reader."""

import json
from pathlib import Path

import yaml

from genesift.data.dataset import Dataset
from genesift.enrichment.results import SIGNATURE, SIGNIFICANCE, Enrichment
from genesift.report.methods import methods_paragraph, prefilter_notes
from genesift.report.page import render
from genesift.settings import Study, largest_panel
from genesift.tsv import read_tsv

_TOP_GENES = 10


def study_report(folder: Path, dataset: Dataset, enrichment: Enrichment, study: Study) -> str:
    summary = json.loads((folder / "summary.json").read_bytes())
    names = ("audit", "signature", "samples", "performance", "stability", "rankings")
    tables = {name: read_tsv(folder / f"{name}.tsv") for name in names}
    rankings = tables.pop("rankings").query("rank <= @_TOP_GENES")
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
        figures={path.stem: path for path in sorted((folder / "figures").glob("*.png"))},
        enrichment=enrichment,
        signature_list=SIGNATURE,
        significance=SIGNIFICANCE,
        prefilter_notes=prefilter_notes(dataset, study),
        methods=methods_paragraph(dataset, study, summary, enrichment),
        resolved_config=yaml.safe_dump(
            dict(study), sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
    )
