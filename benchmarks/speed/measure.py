"""Measures one function in a process of its own, so that its memory is its own."""

import multiprocessing
import resource
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

import numpy as np

from genesift.arrays import Floats, Ints

Ranker = Callable[[Floats, Ints], Ints]

_REPEAT_FOR_SECONDS = 0.5


@dataclass(frozen=True)
class Measurement:
    seconds: float  # processor time of the fastest call
    genes: Ints | None  # None if the time was scaled up from a part of the work
    peak_mb: float = np.nan  # on top of the input


def measure(rank: Ranker, X: Floats, y: Ints) -> Measurement:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(rank, X, y, sender))
    process.start()
    sender.close()
    try:
        return receiver.recv()
    finally:
        process.join()


def _run(rank: Ranker, X: Floats, y: Ints, sender: Connection) -> None:
    rows = np.concatenate([np.flatnonzero(y == k)[:12] for k in np.unique(y)])
    rank(X[rows, :60].copy(), y[rows])  # loads or compiles the kernels
    before, times = _peak_mb(), []
    while sum(times) < _REPEAT_FOR_SECONDS:
        start = time.process_time()
        genes = rank(X, y)
        times.append(time.process_time() - start)
    sender.send(Measurement(min(times), np.asarray(genes), _peak_mb() - before))


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
