"""The decorator for functions that only kernels call."""

from collections.abc import Callable
from typing import Any

from numba.extending import register_jitable

from genesift.kernels.jit import Function


def inner(**options: Any) -> Callable[[Function], Function]:
    """Compiles as part of the calling kernel, which is quicker than giving it an entry and a cache file."""
    return register_jitable(error_model="numpy", no_cfunc_wrapper=True, **options)
