from genesift.data.dataset import Dataset
from genesift.evaluation.selection import select_in_folds
from genesift.workflow.jobs import in_block, logged, restore, store

with logged(snakemake.log[0]):
    dataset = Dataset.load(snakemake.input.dataset)
    folds = in_block(snakemake.wildcards.block, restore(snakemake.input.folds))
    store(select_in_folds(dataset, snakemake.params.study, folds), snakemake.output[0])
