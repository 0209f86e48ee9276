from pathlib import Path

from genesift.figures.study import draw_figures
from genesift.workflow.jobs import logged
from genesift.workflow.results import restore_result

with logged(snakemake.log[0]):
    draw_figures(restore_result(snakemake.input, snakemake.params.study), Path(snakemake.output[0]))
