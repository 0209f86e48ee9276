from pathlib import Path

from genesift.workflow.jobs import job, restore, restore_blocks, store

with job(snakemake.log[0]):
    from genesift.data.dataset import Dataset
    from genesift.evaluation.cross_validated import gather
    from genesift.evaluation.tables import compare
    from genesift.study.ownership import saving

    dataset, study = Dataset.load(snakemake.input.dataset), snakemake.params.study
    selections, scores = restore_blocks(snakemake.input.selections), restore_blocks(snakemake.input.scores)
    comparison = compare(
        dataset, gather(dataset, restore(snakemake.input.folds), selections, scores, study), study
    )
    store(comparison, snakemake.output.comparison)
    with saving(Path(snakemake.output.performance).parent) as staging:
        comparison.write(staging)
