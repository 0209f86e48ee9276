from genesift.data.dataset import Dataset
from genesift.evaluation.outcome import gather
from genesift.evaluation.tables import performance_table, rankings_table, stability_table
from genesift.tsv import write_tsv
from genesift.workflow.jobs import logged, restore, restore_blocks, store

with logged(snakemake.log[0]):
    dataset = Dataset.load(snakemake.input.dataset)
    selections, scores = restore_blocks(snakemake.input.selections), restore_blocks(snakemake.input.scores)
    outcome = gather(dataset, restore(snakemake.input.folds), selections, scores, snakemake.params.selectors)
    store(outcome, snakemake.output.outcome)
    write_tsv(performance_table(dataset, outcome), snakemake.output.performance)
    write_tsv(stability_table(outcome), snakemake.output.stability)
    write_tsv(rankings_table(dataset, outcome, snakemake.params.subset), snakemake.output.rankings)
