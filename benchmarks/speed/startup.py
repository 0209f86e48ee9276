"""What the workflow and the first run cost beyond the study itself."""

import shutil
import sys
from pathlib import Path

import pandas as pd

from benchmarks.speed.commands import timed, write_config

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
    """Processor seconds for the default study of example_colon. Each way begins with no compiled kernels."""
    write_config(datasets=[{"name": "example_colon"}])
    rows = {}
    for number, (name, command) in enumerate(WAYS.items()):
        first, *later = (_seconds(command, Path(f"kernels_{number}")) for _ in range(1 + LATER_RUNS))
        rows[name] = {"first run": first, "later runs": min(later), "compiling": first - min(later)}
    table = pd.DataFrame(rows).T
    return table.assign(**{"beyond run_study": table["later runs"] - table["later runs"].iloc[0]}).round(1)


def _seconds(command: list, kernels: Path) -> float:
    shutil.rmtree("results", ignore_errors=True)
    return timed(command, OMP_NUM_THREADS="1", NUMBA_CACHE_DIR=str(kernels.resolve())).cpu_seconds
