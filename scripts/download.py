from pathlib import Path

from genesift.data.download import fetch
from genesift.study.jobs import logged

with logged(snakemake.log[0]):
    fetch(snakemake.wildcards.file, Path(snakemake.output[0]))
