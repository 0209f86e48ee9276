from genesift.workflow.jobs import job, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.evaluation.folding import make_folds

    store(make_folds(Dataset.load(snakemake.input.dataset), snakemake.params.study), snakemake.output.folds)
