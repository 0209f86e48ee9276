"""Finds samples that are in two cohorts, also where those were measured on different platforms."""

import numpy as np

from genesift.arrays import Floats
from genesift.data.audit.copies import copies_between
from genesift.data.dataset import Dataset

_MOST_GENES, _FEWEST_GENES, _FEWEST_SAMPLES = 2000, 100, 8
_FAR_BEYOND_OTHERS = 7  # standard deviations


def shared_samples(first: Dataset, second: Dataset) -> list[tuple[int, int]]:
    """Pairs of rows. Both cohorts must have the same genes in the same order."""
    pairs = set(copies_between(first.values, second.values))
    if first.values.shape[1] >= _FEWEST_GENES and min(len(first.y), len(second.y)) >= _FEWEST_SAMPLES:
        pairs |= _twins(first, second)
    return sorted(pairs)


def _twins(first: Dataset, second: Dataset) -> set[tuple[int, int]]:
    """Two samples whose own quirks agree far better than any others' do, and best with each other."""
    logs = [_logs(cohort) for cohort in (first, second)]
    variability = np.minimum(*(own.std(axis=0).argsort().argsort() for own in logs))
    genes = np.argsort(-variability, kind="stable")[:_MOST_GENES]
    likeness = _quirks(logs[0][:, genes]) @ _quirks(logs[1][:, genes]).T
    usual = 1.4826 * np.median(np.abs(likeness - np.median(likeness)))
    best = likeness.argmax(axis=1)
    is_mutual = likeness.argmax(axis=0)[best] == np.arange(len(best))
    runner_up, winner = np.sort(likeness, axis=1)[:, -2:].T
    is_twin = is_mutual & (winner > _FAR_BEYOND_OTHERS * usual) & (winner > 2 * runner_up)
    return {(int(row), int(best[row])) for row in np.flatnonzero(is_twin)}


def _logs(cohort: Dataset) -> Floats:
    values = -cohort.values if cohort.scale == "ct" else cohort.values
    if cohort.scale in ("counts", "linear"):
        values = np.log2(np.maximum(values, 0) + np.nanmedian(values[values > 0]) / 10)
    is_known = ~np.isnan(values)
    centred = np.nan_to_num(values - np.nansum(values, axis=0) / np.maximum(is_known.sum(axis=0), 1))
    return centred - np.median(centred, axis=1, keepdims=True)


def _quirks(logs: Floats) -> Floats:
    """Profiles with the patterns that many samples share, such as their class, damped to the size of the rest."""
    z_scores = (logs - logs.mean(axis=0)) / np.maximum(logs.std(axis=0), 1e-9)
    variances, patterns = np.linalg.eigh(z_scores @ z_scores.T)
    damped = (patterns / np.sqrt(np.maximum(variances, np.median(variances) + 1e-9))) @ (
        patterns.T @ z_scores
    )
    return damped / np.maximum(np.linalg.norm(damped, axis=1, keepdims=True), 1e-12)
