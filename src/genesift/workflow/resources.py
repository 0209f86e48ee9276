"""The memory and time that a job asks a scheduler for. They follow the data's size and double on each retry."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any

from genesift.data.limits import matrix_bytes
from genesift.paths import RESOURCES

_BASE_MEMORY_MB = 1000
_BASE_MINUTES = 15

Resource = Callable[[Any, Any, int], int]


def memory_mb(wildcards: Any, input: Any, attempt: int) -> int:
    return ceil(_BASE_MEMORY_MB + 4 * _matrix_mb(input)) * 2 ** (attempt - 1)


def minutes(per_100_mb: float = 1, passes: Callable[[Any], float] = lambda wildcards: 1) -> Resource:
    """For a job that makes `passes` over the matrix, each of which takes `per_100_mb` minutes."""

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        work = per_100_mb * passes(wildcards) * max(_matrix_mb(input), 5) / 100
        return ceil(_BASE_MINUTES + work) * 2 ** (attempt - 1)

    return runtime


def _matrix_mb(input: Any) -> float:
    """The size of a job's matrices as float64. Snakemake asks again once missing inputs have been made."""
    return sum(map(_matrix_bytes, map(Path, input))) / 1e6


def _matrix_bytes(path: Path) -> int:
    if path.is_dir():  # a loaded data set
        return sum(matrix.stat().st_size for matrix in path.glob("*.npy"))
    if not path.is_file() or path.suffix == ".pkl" or path.is_relative_to(RESOURCES):
        return 0
    return matrix_bytes(path)
