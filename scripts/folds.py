from genesift.data.dataset import Dataset
from genesift.evaluation.splits import make_splits
from genesift.workflow.jobs import logged, store

with logged(snakemake.log[0]):
    store(make_splits(Dataset.load(snakemake.input.dataset), **snakemake.params.study), snakemake.output[0])
