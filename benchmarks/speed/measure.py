"""Measures one function in a process of its own, so that its memory is its own and it can be stopped."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from dataclasses import dataclass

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


def measure(rank: Ranker, X: Floats, y: Ints, limit: float | None = None) -> Measurement | None:
    """None if it runs out of memory. It is stopped after `limit` seconds."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(rank, X, y, sender))
    process.start()
    sender.close()
    try:
        receiver.recv()
        if limit is not None and not receiver.poll(limit + _REPEAT_FOR_SECONDS):
            return Measurement(limit)
        return receiver.recv()
    finally:
        process.kill()
        process.join()


def _run(rank: Ranker, X: Floats, y: Ints, sender) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    rows = np.concatenate([np.flatnonzero(y == k)[:12] for k in np.unique(y)])
    rank(X[rows, :60].copy(), y[rows])  # loads or compiles the kernels
    before, times = _peak_mb(), []
    sender.send("warm")
    try:
        while sum(times) < _REPEAT_FOR_SECONDS:
            start = time.process_time()
            genes = rank(X, y)
            times.append(time.process_time() - start)
        sender.send(Measurement(min(times), _peak_mb() - before, np.asarray(genes)))
    except MemoryError:
        sender.send(None)


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
