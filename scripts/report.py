from pathlib import Path

from genesift.data.dataset import Dataset
from genesift.report.study import study_report
from genesift.workflow.jobs import logged, restore

with logged(snakemake.log[0]):
    output, dataset = Path(snakemake.output[0]), Dataset.load(snakemake.input.dataset)
    page = study_report(output.parent, dataset, restore(snakemake.input.enrichment), snakemake.params.study)
    output.write_text(page, encoding="utf-8")
