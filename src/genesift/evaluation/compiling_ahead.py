"""Shortens the first run: while a study compiles its first selectors' kernels, an idle core compiles the others'.

The second process fits those selectors to noise, and all that it leaves is in the kernels' cache. The study does
not wait for it, so if it fails or finds no idle core, the study compiles everything itself.

A job that finds another job compiling would only repeat that work. So it gives its own core to such a process.
"""

import fcntl
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
from joblib import cpu_count
from numba.core.event import Event, Listener, install_listener

from genesift.kernels.jit import cache_home
from genesift.registry import SELECTORS
from genesift.settings import Step

_LOWEST_PRIORITY = 19
_SAMPLES, _GENES = 40, 200


@contextmanager
def compiling_ahead(selectors: Iterable[Step]) -> Iterator[None]:
    """The process starts only if something has to be compiled within the block, and it ends with the block."""
    methods = [step["method"] for step in selectors if step["method"] in SELECTORS]
    for_classes = [method for method in methods if SELECTORS[method].needs == "classes"]
    later = for_classes[:0:-1]  # from the last, to meet the study on its way from the first
    with ExitStack() as stack, install_listener("numba:compile", _Starter(later, stack)):
        yield


class _Starter(Listener):
    def __init__(self, methods: list[str], stack: ExitStack) -> None:
        self._methods, self._stack = methods, stack

    def on_start(self, event: Event) -> None:
        methods, self._methods = self._methods, []
        if methods and cpu_count() > 1:
            with suppress(OSError):  # the cache cannot be written
                self._start(methods)

    def on_end(self, event: Event) -> None:
        pass

    def _start(self, methods: list[str]) -> None:
        lock = self._stack.enter_context((cache_home() / "compiling_ahead.lock").open("w"))
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_first = True
        except BlockingIOError:
            is_first = False
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *methods],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        if is_first:
            os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
        else:
            process.wait()


def _fit_to_noise(methods: Iterable[str]) -> None:
    """Each gene has a near copy, since some kernels run only on genes that correlate."""
    noise = np.random.default_rng(0).normal(size=(_SAMPLES, _GENES))
    X = np.hstack([noise, noise + np.roll(noise, 1, axis=0) / 10])
    for method in methods:
        SELECTORS[method].load()().fit(X, np.arange(_SAMPLES) % 2)


if __name__ == "__main__":
    _fit_to_noise(sys.argv[1:])
