from genesift.data.dataset import Dataset
from genesift.settings import block_range
from genesift.signature.permutation import permuted_scores
from genesift.workflow.jobs import logged, store

with logged(snakemake.log[0]):
    dataset, permutations = Dataset.load(snakemake.input.dataset), block_range(snakemake.wildcards.block)
    store(permuted_scores(dataset, snakemake.params.study, permutations), snakemake.output[0])
