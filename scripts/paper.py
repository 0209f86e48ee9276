from pathlib import Path

from genesift.papers.results import regenerate
from genesift.workflow.jobs import logged

with logged(snakemake.log[0]):
    output = snakemake.output
    results = regenerate(
        snakemake.wildcards.paper, snakemake.params.is_reduced, Path(output.claims).parents[2]
    )
    results.write(Path(output.tables), Path(output.figures), Path(output.claims))
