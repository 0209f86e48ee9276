"""Ranks along the last axis. SciPy's need a stable sort, which is several times slower, and are slow to import."""

import numpy as np

from genesift.arrays import Floats, Ints


def n_below_and_tied(values: Floats) -> tuple[Ints, Ints]:
    """For each value, how many of its row are lower, and how many are equal to it, itself included."""
    rows = np.ascontiguousarray(values).reshape(-1, values.shape[-1])
    places = (np.argsort(rows) + rows.shape[1] * np.arange(len(rows))[:, None]).ravel()
    rising = rows.ravel()[places].reshape(rows.shape)
    is_first = np.ones(rows.shape, bool)
    is_first[:, 1:] = rising[:, 1:] != rising[:, :-1]
    n_below, n_tied = np.empty(rows.size, int), np.ones(rows.size, int)
    if is_first.all():
        n_below[places] = np.tile(np.arange(rows.shape[1]), len(rows))
    else:
        sizes = np.diff(firsts := np.flatnonzero(is_first), append=rows.size)
        n_below[places], n_tied[places] = (firsts % rows.shape[1]).repeat(sizes), sizes.repeat(sizes)
    return n_below.reshape(values.shape), n_tied.reshape(values.shape)
