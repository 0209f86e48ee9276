from genesift.data.dataset import Dataset
from genesift.evaluation.classification import classify
from genesift.evaluation.fold import folds_in
from genesift.workflow.jobs import logged, restore, restore_blocks, store

with logged(snakemake.log[0]):
    dataset = Dataset.load(snakemake.input.dataset)
    selections = restore_blocks(snakemake.input.selections)
    components = restore_blocks(snakemake.input.components)
    scores = {
        index: classify(dataset, fold, selections[index], components.get(index, {}), **snakemake.params.study)
        for index, fold in folds_in(snakemake.wildcards.block, restore(snakemake.input.folds))
    }
    store(scores, snakemake.output[0])
