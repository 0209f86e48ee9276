"""The decorator that compiles a kernel and caches it safely.

numba's cache misses edits to a kernel's imports. It also numbers a kernel's versions through an index, so two
nodes that compile for different types or processors at once can each be handed the other's code. Here each
version has a cache folder to itself, named after everything that went into it, so neither can happen.
"""

import gc
import hashlib
import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding
from numba import config
from numba.extending import overload

from genesift.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

_SETTINGS_LOCK = threading.Lock()


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit` for positional arguments, cached in NUMBA_CACHE_DIR or else the user's cache folder."""
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True}

    def compile_lazily(function: Function) -> Function:
        source = fingerprint(Path(function.__code__.co_filename).resolve())
        versions: dict[Hashable, Callable[..., Any]] = {}

        @cache
        def version_for(types: tuple[Any, ...]) -> Callable[..., Any]:
            with _without_garbage_collection():
                return _compile(function, source, types, options)

        @wraps(function)
        def call(*arguments: Any) -> Any:
            kinds = tuple(map(_kind, arguments))
            if (version := versions.get(kinds)) is None:
                version = versions[kinds] = version_for(tuple(map(numba.typeof, arguments)))
            return version(*arguments)

        @overload(call, strict=False)
        def call_from_a_kernel(*types: Any) -> Callable[..., Any]:
            version = version_for(types)

            def forward(*arguments: Any) -> Any:
                return version(*arguments)

            forward.__qualname__ = f"{function.__module__}.{function.__name__}"  # names its machine code
            return forward

        return cast(Function, call)

    return compile_lazily


def _kind(argument: Any) -> object:
    """Tells apart whatever `numba.typeof` does, in a small part of its time."""
    if isinstance(argument, np.ndarray):
        return argument.dtype, argument.ndim, argument.flags.num
    return type(argument) if isinstance(argument, (int, float, np.number)) else numba.typeof(argument)


def _compile(function: Function, source: str, types: tuple[Any, ...], options: dict[str, Any]) -> Any:
    version = hashlib.sha256(repr((source, types, _compiler())).encode()).hexdigest()[:32]
    try:
        compiled = _cached_in(cache_home() / function.__name__ / version, function, options)
        compiled.compile(types)
    except (
        OSError,
        RuntimeError,
        EOFError,
        UnpicklingError,
    ):  # a read-only, full or damaged cache costs time only
        compiled = numba.njit(**options)(function)
    return compiled


def _cached_in(folder: Path, function: Function, options: dict[str, Any]) -> Any:
    """numba reads these settings as it decorates. Its other locators would fall back on a shared folder."""
    settings: Any = config
    with _SETTINGS_LOCK:
        usual = settings.CACHE_DIR, settings.CACHE_LOCATOR_CLASSES
        settings.CACHE_DIR, settings.CACHE_LOCATOR_CLASSES = str(folder), "UserProvidedCacheLocator"
        try:
            return numba.njit(cache=True, **options)(function)
        finally:
            settings.CACHE_DIR, settings.CACHE_LOCATOR_CLASSES = usual


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """numba's start-up makes so many objects that looking through them would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def cache_home() -> Path:
    if folder := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(folder)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "genesift"


@cache
def _compiler() -> tuple[Any, ...]:
    """What the machine code depends on besides the source. numba adds Python's version to the file's name."""
    processor = binding.get_process_triple(), binding.get_host_cpu_name(), binding.get_host_cpu_features()
    chosen = [os.environ.get(f"NUMBA_{name}") for name in ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")]
    return numba.__version__, binding.llvm_version_info, processor, chosen
