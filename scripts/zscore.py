from genesift.data.dataset import Dataset
from genesift.evaluation.folding import make_folds
from genesift.workflow.jobs import logged, store

with logged(snakemake.log[0]):
    store(make_folds(Dataset.load(snakemake.input.dataset), snakemake.params.study), snakemake.output.folds)
