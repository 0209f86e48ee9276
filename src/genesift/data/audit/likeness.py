"""How alike samples are, beyond what large parts of the study share."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.partitions import crossed
from genesift.scales import Scale

FEWEST_GENES = 30  # with fewer, unrelated samples are often alike
SD_PER_MAD = 1.4826  # of a normal distribution

_GENES = 2000  # more add time and no likeness
_GLIMPSE = 200  # samples that choose the genes
_CLIP = 3  # deviations: one wild gene must not make two samples alike
_PSEUDO_COUNT = 0.03  # of a sample's usual value, so that zeros do not rule its logs
_MOST_TRENDS, _GENES_PER_TREND = 40, 8  # more would take the patients' own directions
_SPARE_DIRECTIONS, _POWER_STEPS = 10, 3  # the usual choices for a randomised SVD
_BLOCK = 1000  # samples at a time, to bound the memory
_SOME = 500  # samples whose pairs show what is usual


def spread_out(count: int, most: int) -> Ints:
    """At most `most` of `count` positions, from first to last."""
    return np.linspace(0, count - 1, min(count, most)).astype(int)


def log_profiles(values: Floats, scale: Scale, n_genes: int = _GENES) -> Floats:
    """The centred logs of the most telling genes."""
    glimpse = _single(values[spread_out(len(values), _GLIMPSE)])
    usable = (2 * np.isnan(glimpse).sum(axis=0) < len(glimpse)) & (
        np.fmin.reduce(glimpse) < np.fmax.reduce(glimpse)
    )
    genes, glimpse = np.flatnonzero(usable), glimpse[:, usable]
    if not len(genes):
        return np.zeros((len(values), 0), np.float32)
    # Of counts and intensities, the highest are the best measured.
    merit = np.nanstd(glimpse, axis=0) if scale.is_logs else np.nanmean(np.sqrt(np.abs(glimpse)), axis=0)
    return centred_logs(
        values.take(np.sort(genes[np.argsort(-merit, kind="stable")[:n_genes]]), axis=1), scale
    )


def centred_logs(values: Floats, scale: Scale) -> Floats:
    """On a log scale that rises with expression, without each gene's and each sample's level; 0 where missing."""
    profiles = _single(values)
    profiles *= scale.sign
    if not scale.is_logs:
        np.maximum(profiles, 0, out=profiles)
        level = np.sqrt(np.fmax(profiles, 0)).sum(axis=1, keepdims=True) / profiles.shape[1]
        profiles /= np.where(level > 0, level, 1) ** 2
        profiles += _PSEUDO_COUNT
        np.log(profiles, out=profiles)
    missing = np.isnan(profiles)
    profiles[missing] = 0
    for axis in (0, 1, 0):
        n_missing = missing.sum(axis) if missing.any() else 0
        counts = np.maximum(profiles.shape[axis] - n_missing, 1, dtype=np.float32)
        profiles -= np.expand_dims(profiles.sum(axis) / counts, axis)
        profiles[missing] = 0
    return profiles


def fingerprints(profiles: Floats, known: Sequence[Ints]) -> Floats:
    """Rows of length 1, whose products are near 0 unless two samples share something of their own.

    `known` holds codes, such as the classes, whose effects do not count; -1 is a sample that has none.
    """
    rng = np.random.default_rng(0)
    known = [np.zeros(len(profiles), int), *known]
    # Taking out means makes some pairs alike and others unlike. Noise in the means' place undoes that.
    noise = rng.standard_normal(profiles.shape, np.float32)
    left = without_means(noise, known)
    freedom = max(np.square(left).sum(axis=0).mean(), 1e-6)
    noise -= left
    left = without_means(profiles, known)
    spread = np.sqrt(np.square(left).sum(axis=0) / freedom)
    left /= np.maximum(spread, 1e-4 * spread.max() + 1e-12)
    np.clip(left, -_CLIP, _CLIP, out=left)
    left += noise
    del noise  # as large as the study
    return unit_rows(left)


def standardised(centred: Floats) -> Floats:
    spread = centred.std(axis=0)
    return np.clip(centred / np.maximum(spread, 1e-4 * spread.max() + 1e-12), -_CLIP, _CLIP)


def without_means(profiles: Floats, known: Sequence[Ints]) -> Floats:
    left = profiles.copy()
    for codes in [*known] * (1 if len(known) < 3 else 3):  # factors that overlap take turns
        sizes = np.bincount(codes + 1).astype(np.float32)
        means = sums_by(codes + 1, left) / np.maximum(sizes, 1)[:, None]
        means[0] = 0
        for start in range(0, len(left), _BLOCK):
            left[start : start + _BLOCK] -= means[codes[start : start + _BLOCK] + 1]
    return left


def sums_by(codes: Ints, rows: Floats) -> Floats:
    """The sum of the rows that have each code from 0."""
    sums = np.zeros((codes.max() + 1, rows.shape[1]), rows.dtype)
    for code, row in zip(codes, rows, strict=True):
        sums[code] += row
    return sums


def nearest(prints: Floats, count: int) -> tuple[Ints, Floats]:
    """Each sample's `count` nearest others, the nearest first, and its likeness to each."""
    others, likeness = np.zeros((len(prints), count), int), np.full((len(prints), count), -np.inf)

    def keep_nearest(rows: slice, first: int, tile: Floats) -> None:
        best = np.argpartition(tile, -min(count, tile.shape[1]), axis=1)[:, -count:]
        known = np.hstack([likeness[rows], np.take_along_axis(tile, best, 1)])
        order = np.argsort(-known, kind="stable")[:, :count]
        others[rows] = np.take_along_axis(np.hstack([others[rows], first + best]), order, 1)
        likeness[rows] = np.take_along_axis(known, order, 1)

    blocks = [slice(start, start + _BLOCK) for start in range(0, len(prints), _BLOCK)]
    for rows, columns in combinations_with_replacement(blocks, 2):  # each product serves both of its samples
        tile = prints[rows] @ prints[columns].T
        if rows == columns:
            np.fill_diagonal(tile, -np.inf)
        else:
            keep_nearest(columns, rows.start, tile.T.copy())
        keep_nearest(rows, columns.start, tile)
    return others, likeness


def chance_spread(prints: Floats) -> float:
    """The standard deviation of the likeness of unrelated samples, which most pairs are."""
    some = prints[np.random.default_rng(0).permutation(len(prints))[:_SOME]]
    likeness = (some @ some.T)[np.triu_indices(len(some), 1)]
    robust = SD_PER_MAD * np.median(np.abs(likeness - np.median(likeness)))
    return float(max(robust, prints.shape[1] ** -0.5))


def trends_beside(prints: Floats, set_size: int) -> int:
    """How many directions may go as trends: half of those that sets of this size would have to themselves."""
    return min(len(prints) // (2 * set_size), prints.shape[1] // _GENES_PER_TREND, _MOST_TRENDS)


def without_trends(rows: Floats, n_trends: int) -> Floats:
    """With the few strongest directions, such as subtypes and tissue quality, shrunk to the size of the next.

    Patients survive this, as each has a direction of its own.
    """
    if not n_trends:
        return unit_rows(rows)
    rng = np.random.default_rng(0)
    basis = rng.standard_normal((len(rows), min(2 * n_trends + _SPARE_DIRECTIONS, *rows.shape)), np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(rows @ (rows.T @ basis))[0]
    reduced = basis.T @ rows
    strengths, directions = np.linalg.eigh(reduced @ reduced.T)
    strengths, directions = strengths[::-1], directions[:, ::-1][:, :n_trends]
    excess = 1 - np.sqrt(np.maximum(strengths[n_trends], 0) / np.maximum(strengths[:n_trends], 1e-12))
    return unit_rows(rows - (basis @ directions * excess) @ (directions.T @ reduced))


def unit_rows(rows: Floats) -> Floats:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)


def excess_likeness(prints: Floats, sets: Ints, groups: Ints) -> float:
    """How much more alike the members of a set are than any two samples, or than those of consecutive sets.

    With the sets in the order of their values, the latter keeps a measurement, such as age, from passing for an id.
    Members that share one of `groups` are known to be alike, and do not count as a pair.
    """
    sizes = np.bincount(sets + 1).astype(float)
    sums = sums_by(sets + 1, prints)
    overall = (np.square(sums.sum(axis=0)).sum() - len(prints)) / (len(prints) * (len(prints) - 1))
    sizes, sums, known = sizes[1:], sums[1:], crossed(sets[sets >= 0], groups[sets >= 0])
    n_pairs = sizes @ sizes - np.square(np.bincount(known)).sum()
    within = (np.square(sums).sum() - np.square(sums_by(known, prints[sets >= 0])).sum()) / max(n_pairs, 1)
    between = (sums[1:] * sums[:-1]).sum() / (sizes[1:] @ sizes[:-1])
    return float(within - max(overall, 2 * between - overall))


def _single(values: Floats) -> Floats:
    """In single precision, within a range whose squares it can hold."""
    return np.clip(values, -1e15, 1e15, out=np.empty(values.shape, np.float32))
