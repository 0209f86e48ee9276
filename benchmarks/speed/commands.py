"""Runs genesift's command in the current folder, and reads what its jobs logged."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

from genesift.paths import ROOT

# A small process starts the command, which would otherwise inherit this one's peak memory.
_METER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status)
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of its largest process
    stderr: str

    @property
    def costs(self) -> dict[str, float]:
        return {"seconds": self.seconds, "processor seconds": self.cpu_seconds, "peak MB": self.peak_mb}


def genesift(*arguments: str, **environment: str) -> Run:
    if calls := Path(arguments[arguments.index("--output") + 1]) if arguments[0] == "predict" else None:
        calls.unlink(missing_ok=True)
    return timed([Path(sys.executable).with_name("genesift"), *arguments], calls, **environment)


def workflow_on(cores: int) -> list:
    return [sys.executable, "-m", "snakemake", "--cores", str(cores), "--snakefile", ROOT / "Snakefile"]


def timed(command: list, output: Path | None = None, /, **environment: str) -> Run:
    """A command that writes `output` has worked whatever its status: `predict` gives 1 if it withholds a call."""
    start, metered = time.perf_counter(), [sys.executable, "-c", _METER, *command]
    done = subprocess.run(metered, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode and not (output and output.exists()):
        raise RuntimeError(done.stderr[-4000:])
    return Run(time.perf_counter() - start, *map(float, done.stdout.split()), done.stderr)


def write_config(**config) -> None:
    Path("config").mkdir(exist_ok=True)
    Path("config/config.yaml").write_text(yaml.safe_dump(config))


def job_costs(dataset: str) -> pd.DataFrame:
    """Processor seconds and peak megabytes of each job, from the last line of its log."""
    logs = Path("results", dataset, "logs")
    costs = {
        str(log.relative_to(logs).with_suffix("")): re.findall(
            r"done in ([\d.]+) s.* (\d+) MB", log.read_text()
        )[-1]
        for log in sorted(logs.rglob("*.log"))
    }
    return pd.DataFrame(costs, index=["seconds", "peak_mb"]).T.astype(float)
