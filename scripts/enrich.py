from pathlib import Path

from genesift.workflow.jobs import job, restore, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.enrichment.gene_lists import enrich_study
    from genesift.study.ownership import saving

    dataset, cv = Dataset.load(snakemake.input.dataset), restore(snakemake.input.comparison).cv
    chosen = restore(snakemake.input.conclusion).estimate.pipeline
    enrichment = enrich_study(dataset, cv, chosen, snakemake.params.study)
    folder = Path(snakemake.output.folder)
    with saving(folder.parent) as staging:
        enrichment.write(staging / folder.name)
    store(enrichment, snakemake.output.enrichment)
