# snakemake --profile profiles/slurm. docs/clusters.md shows how to name an account or a partition.
executor: slurm
jobs: 100
local-cores: 2  # for the light steps, which run where Snakemake does
retries: 2  # each with twice the memory and time
latency-wait: 60
