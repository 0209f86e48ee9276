"""The BLAS and LAPACK routines that kernels need, on C-contiguous matrices.

numba's own `np.dot` and `np.linalg` have no symmetric product, copy their input and are slow to compile.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.extending import get_cython_function_address, intrinsic

from genesift.arrays import Floats
from genesift.kernels.inner import inner

PLAIN, TRANSPOSED, LOWER, LEFT, RIGHT, UNIT = b"NTLLRU"  # Fortran sees our matrices transposed
_ADDRESS = ir.IntType(8).as_pointer()


def _routine(library: str, name: str) -> Any:
    """One of SciPy's Fortran routines, linked by name so that the kernels that call it can be cached."""
    symbol = f"genesift_{name}"
    binding.add_symbol(symbol, get_cython_function_address(f"scipy.linalg.cython_{library}", name))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        addresses = [
            _address(context, builder, kind, builder.extract_value(arguments[0], place))
            for place, kind in enumerate(signature.args[0])
        ]
        prototype = ir.FunctionType(ir.VoidType(), [_ADDRESS] * len(addresses))
        routine = builder.module.globals.get(symbol) or ir.Function(builder.module, prototype, symbol)
        builder.call(routine, addresses)

    return intrinsic(lambda context, arguments: (types.void(arguments), generate))


def _address(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Fortran takes every argument by its address, and its integers have 32 bits."""
    if isinstance(kind, types.Array):
        return builder.bitcast(context.make_array(kind)(context, builder, value).data, _ADDRESS)
    if isinstance(kind, types.Integer):
        value = builder.trunc(value, ir.IntType(32))
    with builder.goto_entry_block():  # in a loop, the stack would grow with each turn
        slot = builder.alloca(value.type)
    builder.store(value, slot)
    return builder.bitcast(slot, _ADDRESS)


dgemm = _routine("blas", "dgemm")
dgemv = _routine("blas", "dgemv")
dsymv = _routine("blas", "dsymv")
dsyrk = _routine("blas", "dsyrk")
dtrsm = _routine("blas", "dtrsm")
dtrsv = _routine("blas", "dtrsv")
dpotrf = _routine("lapack", "dpotrf")
sgemv = _routine("blas", "sgemv")
ssyrk = _routine("blas", "ssyrk")
strsv = _routine("blas", "strsv")
spotrf = _routine("lapack", "spotrf")


@inner()
def cross_products(left: Floats, right: Floats, out: Floats) -> None:
    """Write `left @ right.T` into the top left corner of `out`."""
    (n_left, depth), n_right, width = left.shape, len(right), out.shape[1]
    if n_left == 1:
        dgemv((TRANSPOSED, depth, n_right, 1.0, right, depth, left, 1, 0.0, out, 1))
    else:
        dgemm((TRANSPOSED, PLAIN, n_right, n_left, depth, 1.0, right, depth, left, depth, 0.0, out, width))


@inner()
def add_squares(rows: Floats, n_rows: int, sign: float, kept_share: float, out: Floats) -> None:
    """Set the upper triangle of `out` to `kept_share * out + sign * rows[:n_rows].T @ rows[:n_rows]`."""
    dsyrk((LOWER, PLAIN, len(out), n_rows, sign, rows, len(out), kept_share, out, len(out)))


@inner()
def symmetric_product(upper: Floats, vector: Floats, out: Floats) -> None:
    dsymv((LOWER, len(upper), 1.0, upper, len(upper), vector, 1, 0.0, out, 1))


@inner()
def subtract_from_column(
    matrix: Floats, is_turned: bool, is_triangle: bool, source: Floats, target: Floats
) -> None:
    """What `thin_products.py` does, for a single column."""
    (height, width), how = matrix.shape, PLAIN if is_turned else TRANSPOSED
    if is_triangle:
        strsv((LOWER, how, UNIT, height, matrix, width, target, 1))
    else:
        sgemv((how, width, height, np.float32(-1), matrix, width, source, 1, np.float32(1), target, 1))


@inner()
def add_single_squares(rows: Floats, of_columns: bool, sign: float, kept_share: float, out: Floats) -> None:
    """As `add_squares` in single precision, or else with `rows @ rows.T`."""
    how, depth = (PLAIN, len(rows)) if of_columns else (TRANSPOSED, rows.shape[1])
    times, kept = np.float32(sign), np.float32(kept_share)
    ssyrk((LOWER, how, len(out), depth, times, rows, rows.shape[1], kept, out, len(out)))
