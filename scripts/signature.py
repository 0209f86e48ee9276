from genesift.workflow.jobs import job, restore, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.data.source import Source
    from genesift.study.conclude import conclude

    dataset, cv = Dataset.load(snakemake.input.dataset), restore(snakemake.input.comparison).cv
    permuted = [score for path in snakemake.input.permutations for score in restore(path)]
    conclusion = conclude(
        dataset,
        restore(snakemake.input.folds),
        cv,
        Source.of(snakemake.params.source),
        snakemake.params.study,
        permuted,
    )
    store(conclusion, snakemake.output.conclusion)
