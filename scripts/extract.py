from genesift.workflow.jobs import in_block, job, restore, restore_blocks, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.evaluation.extraction import extract

    dataset, selections = Dataset.load(snakemake.input.dataset), restore_blocks(snakemake.input.selections)
    components = {
        index: extract(dataset, snakemake.params.study, fold, selections[index])
        for index, fold in in_block(snakemake.wildcards.block, restore(snakemake.input.folds))
    }
    store(components, snakemake.output[0])
