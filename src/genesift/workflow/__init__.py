"""What only Snakemake needs. Nothing that the Snakefile imports from here is slow to import."""
