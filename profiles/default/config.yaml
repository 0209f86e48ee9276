# Snakemake reads this profile by itself.
rerun-incomplete: true
nolock: true  # the workflow takes a lock of its own, which a killed run does not leave behind
scheduler: greedy  # every job has one thread, so there is nothing for a solver to optimise
quiet: host
