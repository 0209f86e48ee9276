from pathlib import Path

from genesift.workflow.jobs import logged
from genesift.workflow.results import restore_result

with logged(snakemake.log[0]):
    result = restore_result(snakemake.input, snakemake.params.study)
    result.write_answer(Path(snakemake.output.page).parent)
