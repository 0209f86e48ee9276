from pathlib import Path

from genesift.workflow.jobs import job, store

with job(snakemake.log[0]):
    from genesift.papers.protocols import parts_of
    from genesift.papers.runs import rerun

    parts = parts_of(snakemake.wildcards.paper, snakemake.params.is_reduced)
    store(rerun(parts, Path(snakemake.output.reruns).parents[3]), snakemake.output.reruns)
