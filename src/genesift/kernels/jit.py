"""The decorator that compiles a kernel and caches it safely."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
from llvmlite.binding import get_host_cpu_name

from genesift.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached outside the installation, which may be read-only.

    The cache folder is named after the kernel's imports, because numba misses edits to them,
    and after the processor, because unlike nodes of a cluster share a home folder.
    """

    def compile_lazily(function: Function) -> Function:
        users_folder = numba.config.CACHE_DIR  # type: ignore[attr-defined]
        home_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        root = Path(users_folder or home_cache / "genesift")
        folder = root / f"{get_host_cpu_name()}-{fingerprint(function.__module__)}"
        numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
        try:
            return numba.njit(cache=True, error_model="numpy", **options)(function)
        finally:
            numba.config.CACHE_DIR = users_folder  # type: ignore[attr-defined]

    return compile_lazily
