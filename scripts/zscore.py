from genesift.data.dataset import Dataset
from genesift.evaluation.fold import prepare_folds
from genesift.workflow.jobs import logged, restore, store

with logged(snakemake.log[0]):
    dataset = Dataset.load(snakemake.input.dataset)
    store(prepare_folds(dataset, restore(snakemake.input.splits)), snakemake.output[0])
