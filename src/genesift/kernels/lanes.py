"""Sixteen single-precision numbers that a kernel holds in the processor's registers, and works on at once.

numba does that by itself only along a long loop. LLVM splits the lanes to suit each processor.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from genesift.arrays import Floats
from genesift.kernels.inner import inner

WIDTH = 16

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _Lanes(types.Type):
    pass


_LANES = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _emit_load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *arguments), align=4)

    return _LANES(matrix, types.intp, types.intp), generate


def _emit_store(_: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, matrix, *arguments[:3]), align=4)

    return types.void(matrix, types.intp, types.intp, lanes), generate


def _emit_less(_: Any, lanes: Any, times: Any, others: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[1], ir.IntType(32)(0))
        repeated = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))
        product = builder.fmul(repeated, arguments[2], flags=["contract"])
        return builder.fsub(arguments[0], product, flags=["contract"])

    return lanes(lanes, types.float32, others), generate


def _address(context: Any, builder: Any, kind: Any, matrix: Any, row: Any, column: Any) -> Any:
    array = context.make_array(kind)(context, builder, matrix)
    place = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), column)
    return builder.bitcast(builder.gep(array.data, [place]), _VECTOR.as_pointer())


load: Any = intrinsic(_emit_load)
"""`load(matrix, row, column)` reads the lanes that start there. The matrix is C-contiguous."""

store: Any = intrinsic(_emit_store)
"""`store(matrix, row, column, lanes)`."""

less: Any = intrinsic(_emit_less)
"""`less(lanes, times, others)` is `lanes - times * others`, where `times` is one number."""


@inner()
def padded(n_columns: int) -> int:
    """A whole number of lanes, unless it is a single column."""
    return n_columns + -n_columns % WIDTH * (n_columns > 1)


@inner()
def aligned(depth: int, height: int, width: int) -> Floats:
    """An empty array whose lanes do not straddle the lines of the processor's cache."""
    room = np.empty(depth * height * width + WIDTH, dtype=np.float32)
    start = -np.int64(room.ctypes.data) // 4 % WIDTH
    return room[start : start + len(room) - WIDTH].reshape((depth, height, width))
