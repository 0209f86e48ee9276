from pathlib import Path

from genesift.data.dataset import Dataset
from genesift.figures.study import study_figures
from genesift.figures.style import save
from genesift.tsv import read_tsv
from genesift.workflow.jobs import logged, restore

with logged(snakemake.log[0]):
    for name, figure in study_figures(
        Dataset.load(snakemake.input.dataset),
        restore(snakemake.input.outcome),
        restore(snakemake.input.choice).pipeline,
        read_tsv(snakemake.input.performance),
        read_tsv(snakemake.input.stability),
        restore(snakemake.input.enrichment),
        snakemake.params.study,
    ):
        save(figure, Path(snakemake.output[0]), name)
