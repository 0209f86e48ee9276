"""A study as the Snakefile sees it. Nothing here imports more than Snakemake itself needs."""
