"""The BLAS and LAPACK routines that kernels need, on C-contiguous float64 matrices.

numba's own `np.dot` and `np.linalg` have no symmetric product, copy their input and are slow to compile.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.extending import get_cython_function_address, intrinsic

from genesift.arrays import Floats
from genesift.kernels.inner import inner

_PLAIN, _TRANSPOSED, _LOWER = b"NTL"  # Fortran sees our matrices transposed
_ADDRESS = ir.IntType(8).as_pointer()
_LARGEST_BY_HAND = 24  # below this, calling LAPACK costs more than the arithmetic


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


_dgemm = _routine("blas", "dgemm")
_dgemv = _routine("blas", "dgemv")
_dsymv = _routine("blas", "dsymv")
_dsyrk = _routine("blas", "dsyrk")
_dtrsv = _routine("blas", "dtrsv")
_dpotrf = _routine("lapack", "dpotrf")


@inner()
def cross_products(left: Floats, right: Floats, out: Floats) -> None:
    """Write `left @ right.T` into the top left corner of `out`."""
    depth, width = left.shape[1], out.shape[1]
    if len(left) == 1:
        _dgemv((_TRANSPOSED, depth, len(right), 1.0, right, depth, left, 1, 0.0, out, 1))
    else:
        _dgemm(
            (
                _TRANSPOSED,
                _PLAIN,
                len(right),
                len(left),
                depth,
                1.0,
                right,
                depth,
                left,
                depth,
                0.0,
                out,
                width,
            )
        )


@inner()
def add_squares(rows: Floats, n_rows: int, sign: float, kept_share: float, out: Floats) -> None:
    """Set the upper triangle of `out` to `kept_share * out + sign * rows[:n_rows].T @ rows[:n_rows]`."""
    _dsyrk((_LOWER, _PLAIN, len(out), n_rows, sign, rows, len(out), kept_share, out, len(out)))


@inner()
def symmetric_product(upper: Floats, vector: Floats, out: Floats) -> None:
    _dsymv((_LOWER, len(upper), 1.0, upper, len(upper), vector, 1, 0.0, out, 1))


@inner(fastmath={"contract"})
def solve_positive(system: Floats, size: int, sides: Floats) -> None:
    """Replace each row of `sides` by its solution. Reads the upper triangle of `system`, and spoils it."""
    if size > _LARGEST_BY_HAND:
        _dpotrf((_LOWER, size, system, system.shape[1], 0))
        for side in range(len(sides)):  # LAPACK's own solver first copies the factor, twice
            _dtrsv((_LOWER, _PLAIN, _PLAIN, size, system, system.shape[1], sides[side], 1))
            _dtrsv((_LOWER, _TRANSPOSED, _PLAIN, size, system, system.shape[1], sides[side], 1))
        return
    one, end = np.uint64(1), np.uint64(size)  # unsigned indices need no check for wrapping around
    for j in range(end):  # L D L', with L below the diagonal and 1 / D on it
        for i in range(j, end):
            value = system[j, i]
            for k in range(j):
                value -= system[j, k] * system[k, i]
            system[j, i] = value
        system[j, j] = inverse = 1 / system[j, j]
        for i in range(j + one, end):
            system[i, j] = system[j, i] * inverse
    for side in range(len(sides)):
        for j in range(end):
            value = sides[side, j]
            for k in range(j):
                value -= system[j, k] * sides[side, k]
            sides[side, j] = value
        for done in range(end):
            row = end - one - done
            value = sides[side, row]
            for k in range(row + one, end):
                value -= system[row, k] * sides[side, k]
            sides[side, row] = value * system[row, row]
