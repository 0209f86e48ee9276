"""The BLAS and LAPACK routines that kernels need, on C-contiguous float64 matrices.

numba's own `np.dot` and `np.linalg` have no symmetric product, copy their input and are slow to compile.
"""

from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import get_cython_function_address, intrinsic

from genesift.arrays import Floats
from genesift.kernels.jit import kernel

_PLAIN, _TRANSPOSED, _LOWER, _UPPER = b"NTLU"


def _routine(library: str, name: str) -> Any:
    """One of SciPy's Fortran routines, linked by name so that the kernels that call it can be cached."""
    symbol = f"genesift_{name}"
    binding.add_symbol(symbol, get_cython_function_address(f"scipy.linalg.cython_{library}", name))

    def by_reference(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            address = context.make_array(kind)(context, builder, value).data
        else:
            narrowed = builder.trunc(value, cgutils.int32_t) if isinstance(kind, types.Integer) else value
            address = cgutils.alloca_once_value(builder, narrowed)
        return builder.bitcast(address, cgutils.voidptr_t)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pairs = zip(signature.args[0], cgutils.unpack_tuple(builder, arguments[0]), strict=True)
        addresses = [by_reference(context, builder, kind, value) for kind, value in pairs]
        prototype = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * len(addresses))
        builder.call(cgutils.get_or_insert_function(builder.module, prototype, symbol), addresses)

    return intrinsic(lambda context, arguments: (types.void(arguments), generate))


_dsyrk = _routine("blas", "dsyrk")
_dgemm = _routine("blas", "dgemm")
_dposv = _routine("lapack", "dposv")


@kernel(fastmath={"reassoc", "contract"})
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for i in range(len(left)):
        total += left[i] * right[i]
    return total


@kernel()
def row_products(rows: Floats, n_columns: int, out: Floats) -> None:
    """Write the upper triangle of `rows[:, :n_columns] @ rows[:, :n_columns].T`."""
    _dsyrk((_LOWER, _TRANSPOSED, len(rows), n_columns, 1.0, rows, rows.shape[1], 0.0, out, out.shape[1]))


@kernel()
def solve_positive(system: Floats, size: int, sides: Floats) -> None:
    """Replace each row of `sides` by its solution. Reads, and spoils, the upper triangle of `system`."""
    _dposv((_LOWER, size, len(sides), system, system.shape[1], sides, sides.shape[1], 0))
