from genesift.data.dataset import Dataset
from genesift.evaluation.classification import classify
from genesift.workflow.jobs import in_block, logged, restore, restore_blocks, store

with logged(snakemake.log[0]):
    dataset, selections = Dataset.load(snakemake.input.dataset), restore_blocks(snakemake.input.selections)
    components = restore_blocks(snakemake.input.components)
    scores = {
        index: classify(dataset, snakemake.params.study, fold, selections[index], components.get(index, {}))
        for index, fold in in_block(snakemake.wildcards.block, restore(snakemake.input.folds))
    }
    store(scores, snakemake.output[0])
