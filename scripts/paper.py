from pathlib import Path

from genesift.workflow.jobs import job, restore

with job(snakemake.log[0]):
    from genesift.papers.results import regenerate
    from genesift.study.ownership import saving

    output, reruns = snakemake.output, restore(snakemake.input.reruns)
    results = regenerate(
        snakemake.wildcards.paper, snakemake.params.is_reduced, Path(output.claims).parents[2], reruns
    )
    with saving(Path(output.claims).parent) as staging:
        results.write(staging / "tables", staging / "figures", staging / "claims.tsv")
