"""Codes that divide the samples into sets."""

from collections.abc import Sequence

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.labels import comparable

UNKNOWN = -1

_DENSE = 8  # possible codes for each sample, up to which counting them is quicker than sorting


def codes_of(cells: Sequence[str]) -> Ints:
    """Codes from 0, in the order of first appearance; UNKNOWN for an empty cell."""
    seen: dict[str, int] = {}
    code_of = {
        cell: seen.setdefault(key, len(seen)) if (key := comparable(cell)) else UNKNOWN
        for cell in dict.fromkeys(cells)
    }
    return np.array([code_of[cell] for cell in cells], int)


def renumbered(codes: Ints | Floats) -> Ints:
    """From 0, in their order."""
    if codes.dtype.kind != "i" or not codes.size or (low := codes.min()) + _DENSE * codes.size < codes.max():
        return np.unique(codes, return_inverse=True)[1]
    return (np.cumsum(np.bincount(codes - low) > 0) - 1)[codes - low]


def crossed(a: Ints, b: Ints) -> Ints:
    """A code for each combination that occurs."""
    return renumbered((a + 1) * (b.max() + 2) + b + 1)


def count_of(codes: Ints) -> int:
    return len(np.unique(codes[codes != UNKNOWN]))


def typical_size(codes: Ints) -> float:
    """The size of the median sample's set."""
    known = codes[codes != UNKNOWN]
    return float(np.median(np.bincount(known)[known])) if len(known) else 0


def lies_within(inner: Ints, outer: Ints) -> bool:
    """Whether no set of `inner` is split by `outer`."""
    return count_of(crossed(inner, outer)) == len(np.unique(inner))


def counts_by(rows: Ints, columns: Ints) -> Ints:
    """The table of how many samples have each pair of codes."""
    shape = (rows.max() + 1, columns.max() + 1)
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)


def links_of(codes: Ints) -> Ints:
    """Pairs of rows that tie each set together."""
    rows = np.flatnonzero(codes != UNKNOWN)
    _, first, position = np.unique(codes[rows], return_index=True, return_inverse=True)
    return np.column_stack([rows, rows[first[position]]])


def linked(groups: Ints, links: Ints) -> Ints:
    """`groups`, merged wherever one of `links`, which are pairs of rows, joins two."""
    ends, lowest = groups[links], np.arange(groups.max() + 1)
    while (lowest[ends[:, 0]] != lowest[ends[:, 1]]).any():
        roots = lowest[ends]
        np.minimum.at(lowest, roots.max(axis=1), roots.min(axis=1))
        while (lowest != lowest[lowest]).any():
            lowest = lowest[lowest]
    return renumbered(lowest[groups])
