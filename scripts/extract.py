from genesift.data.dataset import Dataset
from genesift.evaluation.extraction import extract
from genesift.evaluation.fold import folds_in
from genesift.workflow.jobs import logged, restore, restore_blocks, store

with logged(snakemake.log[0]):
    dataset = Dataset.load(snakemake.input.dataset)
    selections = restore_blocks(snakemake.input.selections)
    components = {
        index: extract(dataset, fold, selections[index], snakemake.params.extractors)
        for index, fold in folds_in(snakemake.wildcards.block, restore(snakemake.input.folds))
    }
    store(components, snakemake.output[0])
