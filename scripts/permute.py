from genesift.workflow.jobs import in_block, job, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.signature.permutation import permuted_scores

    dataset, study = Dataset.load(snakemake.input.dataset), snakemake.params.study
    numbers = (number for number, _ in in_block(snakemake.wildcards.block, range(study["permutations"])))
    store(permuted_scores(dataset, study, numbers), snakemake.output[0])
