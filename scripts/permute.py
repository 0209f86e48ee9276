from genesift.data.dataset import Dataset
from genesift.signature.permutation import permuted_scores
from genesift.study.jobs import logged, store
from genesift.study.settings import block_range

with logged(snakemake.log[0]):
    dataset, permutations = Dataset.load(snakemake.input.dataset), block_range(snakemake.wildcards.block)
    store(permuted_scores(dataset, snakemake.params.study, permutations), snakemake.output[0])
