"""`genesift run`."""

import os
import sys
from pathlib import Path

import typer

from genesift.paths import ROOT


def run(context: typer.Context) -> None:
    """Run the study in config/config.yaml, or the example if there is none.

    Other arguments go to Snakemake, such as --cores 4, --dry-run, --profile slurm or papers.
    """
    arguments = [
        "--snakefile",
        str(ROOT / "Snakefile"),
        *map(_shipped_profile, ["", *context.args], context.args),
    ]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *arguments])


def _shipped_profile(previous: str, argument: str) -> str:
    """Lets `--profile slurm` and `--profile profiles/slurm` work outside a checkout."""
    shipped = ROOT / "profiles" / argument.removeprefix("profiles/")
    is_shipped = previous == "--profile" and not Path(argument).exists() and shipped.is_dir()
    return str(shipped) if is_shipped else argument
