from pathlib import Path

from genesift.data.dataset import Dataset
from genesift.enrichment.gene_lists import enrich_study
from genesift.workflow.jobs import logged, restore, store

with logged(snakemake.log[0]):
    study = snakemake.params.study
    enrichment = enrich_study(
        Dataset.load(snakemake.input.dataset),
        restore(snakemake.input.outcome),
        restore(snakemake.input.choice).pipeline,
        {
            entry["name"]: path
            for entry, path in zip(study["gene_sets"], snakemake.input.libraries, strict=True)
        },
        study["enrichment_genes"],
    )
    enrichment.write(Path(snakemake.output.folder))
    store(enrichment, snakemake.output.enrichment)
