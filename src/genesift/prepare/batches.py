"""What technical batches add to each gene, apart from what the classes in them add."""

import numpy as np

from genesift.arrays import Floats, Ints

_TIE_BREAK = 1e-8
_BLOCK = 64  # samples


def batch_levels(logs: Floats, y: Ints, batches: Ints, n_batches: int) -> Floats:
    """Each batch's level of each gene, had it held all classes equally; NaN for a batch that is absent.

    These are least-squares estimates from a model of batch plus class. Where the two cannot be told apart, the batch
    takes the difference.
    """
    present, codes = np.unique(batches, return_inverse=True)
    in_class = y[:, None] == np.unique(y)
    design = np.column_stack([np.eye(len(present))[codes], in_class - 1 / in_class.shape[1]])
    penalties = np.repeat([0, _TIE_BREAK], [len(present), in_class.shape[1]])
    estimator = np.linalg.solve(design.T @ design + np.diag(penalties), design.T)
    levels = np.full((n_batches, logs.shape[1]), np.nan)
    levels[present] = estimator[: len(present)] @ logs
    return levels


def subtract_levels(logs: Floats, levels: Floats, batches: Ints) -> None:
    """`logs -= levels[batches]`, without a second matrix of that size."""
    for start in range(0, len(logs), _BLOCK):
        logs[start : start + _BLOCK] -= levels[batches[start : start + _BLOCK]]


def dealt_evenly(batches: Ints, y: Ints) -> Ints:
    """Another batch for each sample, such that every class gets the batches in the same proportions."""
    ordered, dealt = np.sort(batches), np.empty_like(batches)
    for members in (np.flatnonzero(y == code) for code in np.unique(y)):
        dealt[members] = ordered[((np.arange(len(members)) + 0.5) / len(members) * len(y)).astype(int)]
    return dealt
