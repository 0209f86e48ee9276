"""RSGSA's first stage: one leader stands for each group of correlated genes."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.sparse.linalg import LinearOperator, eigsh

from genesift.arrays import Bools, Floats, Ints
from genesift.kernels.gene_graph import Graph, component_roots, multiply, subgraph

_LARGEST_DENSE = 64
_TIE = 1e-8  # centralities this close, as a share of the largest, are equal


def assign_leaders(graph: Graph, tie_places: Ints) -> Ints:
    """Each gene's leader, which may be itself. Of equally central genes, the one of lowest place leads.

    In each connected component the most central gene and its neighbours leave, until no edge is left.
    """
    leaders = np.arange(len(tie_places))
    pending = list(_components(graph, leaders.copy(), np.ones(len(leaders), dtype=bool)))
    while pending:
        component, genes = pending.pop()
        candidates = _most_central(component)
        is_leader = genes == genes[candidates[tie_places[genes[candidates]].argmin()]]
        leaves = is_leader | (multiply(*component, is_leader.astype(float)) > 0)
        leaders[genes[leaves]] = genes[is_leader]
        if np.count_nonzero(~leaves) > 1:
            pending += _components(component, genes, ~leaves)
    return leaders


def _components(graph: Graph, genes: Ints, is_present: Bools) -> Iterator[tuple[Graph, Ints]]:
    """The connected components of two or more present nodes, each with its genes."""
    roots = component_roots(*graph, is_present)
    sizes, by_root = np.bincount(roots), np.argsort(roots, kind="stable")
    ends = sizes.cumsum()
    places = np.full(len(genes), -1)
    for root in np.flatnonzero(sizes > 1):
        nodes = by_root[ends[root] - sizes[root] : ends[root]]
        places[nodes] = np.arange(len(nodes))
        yield Graph(*subgraph(*graph, nodes, places)), genes[nodes]


def _most_central(component: Graph) -> Ints:
    """The nodes that share the highest eigenvector centrality."""
    size = len(component.starts) - 1
    degrees = multiply(*component, np.ones(size))
    if degrees.max() == size - 1:  # a node joined to all others beats any that is not
        return np.flatnonzero(degrees == size - 1)
    centrality = np.abs(_leading_eigenvector(component, degrees))
    return np.flatnonzero(centrality >= (1 - _TIE) * centrality.max())


def _leading_eigenvector(component: Graph, degrees: Floats) -> Floats:
    size = len(degrees)
    if size <= _LARGEST_DENSE:
        rows = np.zeros(size, dtype=np.int64)
        rows[np.diff(component.starts) > 0] = component.masks
        return np.linalg.eigh((rows[:, None] >> np.arange(size)) & 1, UPLO="U").eigenvectors[:, -1]
    adjacency = LinearOperator((size, size), partial(multiply, *component), dtype=float)
    return eigsh(adjacency, k=1, which="LA", v0=degrees, tol=1e-13, rng=0)[1][:, 0]
