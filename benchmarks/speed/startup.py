"""What the workflow and the first run cost beyond the study itself."""

import shutil
import sys
from pathlib import Path

import pandas as pd

from benchmarks.speed.commands import Run, timed, write_config

WAYS = {
    "run_study(...).save()": [
        sys.executable,
        "-c",
        "import genesift; genesift.run_study('example_colon').save('results/python')",
    ],
    "genesift run": [Path(sys.executable).with_name("genesift"), "run"],
}
LATER_RUNS = 3  # the fastest counts


def small_study() -> pd.DataFrame:
    """The default study of example_colon. Each way begins with no compiled kernels, and may compile on two cores."""
    write_config(datasets=[{"name": "example_colon"}])
    rows = {}
    for number, (name, command) in enumerate(WAYS.items()):
        first, *later = (_run(command, Path(f"kernels_{number}")) for _ in range(1 + LATER_RUNS))
        seconds, cpu_seconds = min(run.seconds for run in later), min(run.cpu_seconds for run in later)
        rows[name] = {
            "seconds": seconds,
            "processor seconds": cpu_seconds,
            "more seconds on the first run": first.seconds - seconds,
            "more processor seconds on the first run": first.cpu_seconds - cpu_seconds,
        }
    return pd.DataFrame(rows).round(1)


def _run(command: list, kernels: Path) -> Run:
    shutil.rmtree("results", ignore_errors=True)
    return timed(command, OMP_NUM_THREADS="1", NUMBA_CACHE_DIR=str(kernels.resolve()))
