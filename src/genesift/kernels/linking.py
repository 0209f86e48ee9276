"""Has LLVM optimise each function, and make its machine code, only once.

Left alone, numba does both for every function, and then again inside each function that calls it, however
indirectly. This file reaches into numba to prevent that, which is one reason why its version is held.
"""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.itanium_mangler import mangle
from numba.core.registry import cpu_target
from numba.core.types import Any as AnyType
from numba.core.types import VarArg
from numba.extending import lower_builtin, type_callable

Types = tuple[Any, ...]

_ENTRY_FROM_PYTHON = "_ZN7cpython"  # how the name of one begins
_LOADERS: dict[Callable[..., Any], Callable[[Types], Any]] = {}


class _Library(JITCodeLibrary):
    """Code that Python cannot call is only ever a part of a kernel, so it is left for the kernel to finish."""

    _is_part = False

    def finalize(self) -> None:
        self._is_part = not any(
            each.name.startswith(_ENTRY_FROM_PYTHON) for each in self._final_module.functions
        )
        super().finalize()

    def _optimize_final_module(self) -> None:
        if not self._is_part:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        if self._is_part:
            self._finalized = True
        else:
            super()._finalize_final_module()

    @property
    def codegen(self) -> Any:
        """numba would write into a part's machine code, and there is none."""
        return SimpleNamespace(set_env=lambda name, environment: None) if self._is_part else self._codegen


@contextmanager
def finishing_only_kernels() -> Iterator[None]:
    """The lock keeps other threads' compiling as it was."""
    with global_compiler_lock:
        context = cpu_target.target_context
        context.refresh()  # numba's own run-time library has no entry from Python, and yet must be finished
        codegen = context.codegen()
        usual, codegen._library_class = codegen._library_class, _Library
        try:
            yield
        finally:
            codegen._library_class = usual


def let_kernels_call(kernel: Callable[..., Any], load: Callable[[Types], Any]) -> None:
    """They jump to its machine code, and hold no copy of it. `load` gives its dispatcher for some types."""
    _LOADERS[kernel] = load

    @type_callable(kernel)
    def type_a_call(context: Any) -> Callable[..., Any]:
        def signature_for(*types: Any) -> Any:
            return load(types).overloads[types].signature

        signature_for.pysig = inspect.signature(kernel)  # type: ignore[attr-defined]
        return signature_for

    @lower_builtin(kernel, VarArg(AnyType))
    def generate_a_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        publish = partial(_publish, kernel, signature.args)
        context.active_code_library._reload_init.add(publish)  # for when the caller comes from the cache
        return context.call_internal(builder, publish(), signature, arguments)


def _publish(kernel: Callable[..., Any], types: Types) -> Any:
    """Describes the kernel under a name that is the same in every process, which numba's own is not."""
    compiled = _LOADERS[kernel](types).overloads[types]
    description = copy.copy(compiled.fndesc)
    description.mangled_name = mangle(f"{kernel.__module__}.{kernel.__name__}", types)
    address = compiled.library.get_pointer_to_function(compiled.fndesc.mangled_name)
    binding.add_symbol(description.mangled_name, address)
    return description
