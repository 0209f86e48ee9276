from pathlib import Path

from genesift.workflow.jobs import job

with job(snakemake.log[0]):
    from genesift.data.fetch import fetch

    fetch(snakemake.wildcards.file, Path(snakemake.output[0]))
