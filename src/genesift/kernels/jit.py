"""The decorator that compiles a kernel and caches it safely."""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import numba
from llvmlite.binding import llvm_version_info
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from genesift.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

_COMPILER = (sys.implementation.cache_tag, numba.__version__, llvm_version_info)


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached in the user's cache folder, or in NUMBA_CACHE_DIR if that is set."""

    def compile_lazily(function: Function) -> Function:
        dispatcher: Any = numba.njit(error_model="numpy", **options)(function)
        dispatcher._cache = _SharedCache(function)
        return dispatcher

    return compile_lazily


class _SharedCache(NullCache):
    """A file for each compiled version of a kernel, named after everything that went into it.

    numba's own cache misses edits to a kernel's imports. It also numbers its files through an index, so two
    nodes that compile for different types or processors at once can each be handed the other's code.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._source = fingerprint(Path(function.__code__.co_filename).resolve())

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        try:
            parts = pickle.loads(self._file(sig, target_context.codegen()).read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return CompileResult._rebuild(target_context, *parts)

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # addresses that hold in this process only
            return
        file = self._file(sig, cres.codegen)
        partial = file.with_suffix(f".{uuid4().hex}")
        with suppress(OSError):  # a full or read-only home costs time only
            file.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(dumps(cres._reduce()))
            partial.replace(file)

    def _file(self, signature: Any, codegen: Any) -> Path:
        home_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        folder = Path(os.environ.get("NUMBA_CACHE_DIR") or home_cache / "genesift")
        key = repr((self._source, signature, codegen.magic_tuple(), _COMPILER))
        return folder / self._name / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.nbc"
