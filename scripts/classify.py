from genesift.workflow.jobs import in_block, job, restore, restore_blocks, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.evaluation.classification import classify

    dataset, selections = Dataset.load(snakemake.input.dataset), restore_blocks(snakemake.input.selections)
    components = restore_blocks(snakemake.input.components)
    scores = {
        index: classify(dataset, snakemake.params.study, fold, selections[index], components.get(index, {}))
        for index, fold in in_block(snakemake.wildcards.block, restore(snakemake.input.folds))
    }
    store(scores, snakemake.output[0])
