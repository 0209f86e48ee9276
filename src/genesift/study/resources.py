"""The memory and time that a job asks a scheduler for. They follow the data's size and double on each retry."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from typing import Any

_BASE_MEMORY_MB = 1000
_BASE_MINUTES = 15
_COMPRESSED = {".gz", ".bz2", ".xz", ".zip", ".xlsx", ".h5ad", ".mat", ".RData"}

Resource = Callable[[Any, Any, int], int]


def memory_mb(wildcards: Any, input: Any, attempt: int) -> int:
    return ceil(_BASE_MEMORY_MB + 4 * _matrix_mb(input)) * 2 ** (attempt - 1)


def minutes(per_100_mb: float = 1, passes: Callable[[Any], int] = lambda wildcards: 1) -> Resource:
    """For a job that makes `passes` over the matrix, each of which takes `per_100_mb` minutes."""

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        work = per_100_mb * passes(wildcards) * max(_matrix_mb(input), 5) / 100
        return ceil(_BASE_MINUTES + work) * 2 ** (attempt - 1)

    return runtime


def _matrix_mb(input: Any) -> float:
    """The size of the float64 matrix; before loading, a generous guess from the files' sizes."""
    if hasattr(input, "dataset"):
        return sum(path.stat().st_size for path in Path(input.dataset).glob("*.npy")) / 1e6
    files = [path for path in map(Path, input) if path.is_file()]
    return sum(path.stat().st_size * (30 if path.suffix in _COMPRESSED else 4) for path in files) / 1e6
