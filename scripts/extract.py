from genesift.data.dataset import Dataset
from genesift.evaluation.extraction import extract
from genesift.workflow.jobs import in_block, logged, restore, restore_blocks, store

with logged(snakemake.log[0]):
    dataset, selections = Dataset.load(snakemake.input.dataset), restore_blocks(snakemake.input.selections)
    components = {
        index: extract(dataset, snakemake.params.study, fold, selections[index])
        for index, fold in in_block(snakemake.wildcards.block, restore(snakemake.input.folds))
    }
    store(components, snakemake.output[0])
