# For any scheduler that takes a script. Copy this folder and adapt the two commands, which are Slurm's here.
# docs/clusters.md has them for other schedulers. The first must print only the job's id.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  mkdir -p results/.logs &&
  sbatch --parsable --job-name={rule} --output=results/.logs/%j.log
  --cpus-per-task={threads} --mem={resources.mem_mb} --time={resources.runtime}
cluster-generic-cancel-cmd: scancel
jobs: 100
local-cores: 2  # for the light steps, which run where Snakemake does
retries: 2  # each with twice the memory and time
latency-wait: 60
