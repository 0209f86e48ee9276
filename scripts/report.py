from pathlib import Path

from genesift.workflow.jobs import job

with job(snakemake.log[0]):
    from genesift.study.ownership import saving
    from genesift.study.result import OPTIONAL_TABLES
    from genesift.workflow.results import restore_result

    result = restore_result(snakemake.input, snakemake.params.study)
    with saving(Path(snakemake.output.page).parent, superseded=OPTIONAL_TABLES) as staging:
        result.write_answer(staging, Path(snakemake.input.figures))
