"""A graph of genes that stays small whether its edges are few or come in huge blocks."""

from typing import NamedTuple

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.kernels.bits import popcount
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel


class Graph(NamedTuple):
    """Sparse rows of bit masks, with each edge in the row of its earlier node.

    Node i has the entries `starts[i] : starts[i + 1]`. Bit b of an entry joins it to node `64 * word + b`.
    """

    starts: Ints
    words: Ints
    masks: Ints


@inner()
def _lowest_bit(mask: int) -> int:
    return popcount(~mask & (mask - 1))


@kernel()
def multiply(starts: Ints, words: Ints, masks: Ints, vector: Floats) -> Floats:
    """The adjacency matrix times `vector`."""
    product = np.empty(len(vector))
    product[:] = 0.0
    for node in range(len(vector)):
        own, total = vector[node], 0.0
        for entry in range(starts[node], starts[node + 1]):
            mask, first = masks[entry], 64 * words[entry]
            while mask:
                other = np.uint64(first + _lowest_bit(mask))
                total += vector[other]
                product[other] += own
                mask &= mask - 1
        product[node] += total
    return product


@kernel()
def component_roots(starts: Ints, words: Ints, masks: Ints, is_present: Bools) -> Ints:
    """The first node of each node's connected component, counting only edges between present nodes."""
    roots = np.empty(len(is_present), dtype=np.int64)
    for node in range(len(roots)):
        roots[node] = node
    for node in range(len(roots)):
        for entry in range(starts[node], starts[node + 1] if is_present[node] else 0):
            mask = masks[entry]
            while mask:
                other = 64 * words[entry] + _lowest_bit(mask)
                mask &= mask - 1
                if is_present[other] and roots[other] != roots[node]:
                    first, second = _root(roots, node), _root(roots, other)
                    roots[max(first, second)] = min(first, second)
    for node in range(len(roots)):
        roots[node] = roots[roots[node]]
    return roots


@inner()
def _root(roots: Ints, node: int) -> int:
    while roots[node] != node:
        roots[node] = roots[roots[node]]
        node = roots[node]
    return node


@kernel()
def subgraph(starts: Ints, words: Ints, masks: Ints, nodes: Ints, places: Ints) -> tuple[Ints, Ints, Ints]:
    """The graph among `nodes`, which rise. `places` renumbers them, and is -1 for their other neighbours."""
    capacity = 0
    for node in nodes:
        n_edges = 0
        for entry in range(starts[node], starts[node + 1]):
            n_edges += popcount(masks[entry])
        capacity += min(n_edges, len(nodes) // 64 + 1)
    new_starts = np.empty(len(nodes) + 1, dtype=np.int64)
    new_words, new_masks = np.empty(capacity, dtype=np.int32), np.empty(capacity, dtype=np.int64)

    size = 0
    for row, node in enumerate(nodes):
        new_starts[row], word = size, -1
        for entry in range(starts[node], starts[node + 1]):
            mask = masks[entry]
            while mask:
                place = places[64 * words[entry] + _lowest_bit(mask)]
                mask &= mask - 1
                if place >= 0:
                    if place >> 6 != word:
                        word = new_words[size] = place >> 6
                        new_masks[size] = 0
                        size += 1
                    new_masks[size - 1] |= 1 << (place & 63)
    new_starts[-1] = size
    return new_starts, new_words[:size], new_masks[:size]
