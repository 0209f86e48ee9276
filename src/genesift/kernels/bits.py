"""Sets of samples as bits, 64 to a word."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic


def _emit_popcount(typing_context: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, words: builder.ctpop(*words)


popcount: Callable[[int], int] = intrinsic(_emit_popcount)  # type: ignore[assignment]
"""The number of set bits, by the processor's own instruction. For use inside kernels."""
