from genesift.data.dataset import Dataset
from genesift.evaluation.fold import folds_in
from genesift.evaluation.selection import select_in_folds
from genesift.workflow.jobs import logged, restore, store

with logged(snakemake.log[0]):
    dataset = Dataset.load(snakemake.input.dataset)
    folds = folds_in(snakemake.wildcards.block, restore(snakemake.input.folds))
    store(
        select_in_folds(dataset, folds, snakemake.params.selectors, **snakemake.params.study),
        snakemake.output[0],
    )
