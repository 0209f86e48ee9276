from pathlib import Path

from genesift.papers.protocols import parts_of
from genesift.papers.runs import rerun
from genesift.workflow.jobs import logged, store

with logged(snakemake.log[0]):
    parts = parts_of(snakemake.wildcards.paper, snakemake.params.is_reduced)
    store(rerun(parts, Path(snakemake.output.reruns).parents[3]), snakemake.output.reruns)
