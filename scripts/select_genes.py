from genesift.workflow.jobs import in_block, job, restore, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.evaluation.selection import select_in_folds

    dataset = Dataset.load(snakemake.input.dataset)
    folds = in_block(snakemake.wildcards.block, restore(snakemake.input.folds))
    store(select_in_folds(dataset, snakemake.params.study, folds), snakemake.output[0])
