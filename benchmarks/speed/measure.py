"""Measures one function in a process of its own, so that its memory is its own and it can be stopped."""

import multiprocessing
import resource
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

import numpy as np

from genesift.arrays import Floats, Ints

Ranker = Callable[[Floats, Ints], Ints]

_MOST_MEMORY = 16 * 2**30
_REPEAT_FOR_SECONDS = 0.5


@dataclass(frozen=True)
class Measurement:
    seconds: float  # processor time of the fastest call; if there are no genes, a lower bound
    peak_mb: float = np.nan  # on top of the input
    genes: Ints | None = None


def measure(rank: Ranker, X: Floats, y: Ints, limit: float = 0) -> Measurement | None:
    """None if it runs out of memory. It is stopped after `limit` seconds of processor time."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(rank, X, y, limit, sender))
    process.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        process.join()
        if process.exitcode != -signal.SIGPROF:
            raise
        return Measurement(limit)
    finally:
        process.join()


def _run(rank: Ranker, X: Floats, y: Ints, limit: float, sender: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    rows = np.concatenate([np.flatnonzero(y == k)[:12] for k in np.unique(y)])
    rank(X[rows, :60].copy(), y[rows])  # loads or compiles the kernels
    before, times = _peak_mb(), []
    try:
        while sum(times) < _REPEAT_FOR_SECONDS:
            signal.setitimer(signal.ITIMER_PROF, limit)  # its signal ends the process; zero is never
            start = time.process_time()
            genes = rank(X, y)
            times.append(time.process_time() - start)
        sender.send(Measurement(min(times), _peak_mb() - before, np.asarray(genes)))
    except MemoryError:
        sender.send(None)


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
