from pathlib import Path

from genesift.workflow.jobs import job

with job(snakemake.log[0]):
    from genesift.figures.study import draw_figures
    from genesift.study.ownership import saving
    from genesift.workflow.results import restore_result

    folder = Path(snakemake.output[0])
    with saving(folder.parent) as staging:
        draw_figures(restore_result(snakemake.input, snakemake.params.study), staging / folder.name)
