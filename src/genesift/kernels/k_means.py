"""K-means on genes, with correlation distance."""

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.kernels.blas import cross_products
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_MAX_ROUNDS = 300
# Closer correlations than this are equal, so that rounding neither picks a cluster nor keeps genes moving.
_TIE = 1e-12


@kernel()
def k_means(units: Floats, seeds: Ints) -> tuple[Ints, float]:
    """Each gene's cluster, none of them empty, and the genes' summed distance to their centres.

    `units` has a centred row of length 1 per gene, and `seeds` are the genes that start as centres.
    """
    n_genes, n_samples = units.shape
    centres, correlations = np.empty((len(seeds), n_samples)), np.empty((len(seeds), n_genes))
    clusters, closeness = np.empty(n_genes, dtype=np.int64), np.empty(n_genes)
    moved, is_stale = np.empty(n_genes, dtype=np.int64), np.empty(len(seeds), dtype=np.bool_)
    clusters[:], is_stale[:] = -1, True
    for cluster, seed in enumerate(seeds):
        clusters[seed] = cluster

    for _ in range(_MAX_ROUNDS):
        _correlate(units, clusters, is_stale, centres, correlations)
        _assign(correlations, clusters, moved, closeness)
        _fill_empty(len(seeds), moved, closeness)
        is_stale[:], is_settled = False, True
        for gene in range(n_genes):
            if moved[gene] != clusters[gene]:
                is_stale[moved[gene]] = is_stale[clusters[gene]] = True
                clusters[gene], is_settled = moved[gene], False
        if is_settled:
            break

    distance = 0.0
    for gene in range(n_genes):
        distance += 1 - correlations[clusters[gene], gene]
    return clusters, distance


@inner(fastmath={"reassoc"})
def _correlate(units: Floats, clusters: Ints, is_stale: Bools, centres: Floats, correlations: Floats) -> None:
    """Recompute the correlations of every gene with the centres of the clusters that changed."""
    slots, n_stale = np.empty(len(is_stale), dtype=np.int64), 0
    for cluster in range(len(is_stale)):
        slots[cluster] = n_stale
        n_stale += is_stale[cluster]
    centres[:n_stale] = 0.0
    for gene, cluster in enumerate(clusters):
        if cluster >= 0 and is_stale[cluster]:
            centre, unit = centres[slots[cluster]], units[gene]
            for i in range(len(unit)):
                centre[i] += unit[i]

    products = np.empty((n_stale, len(units)))
    cross_products(centres[:n_stale], units, products)
    for cluster, slot in enumerate(slots):
        if is_stale[cluster]:
            squared_length = 1e-20  # genes can cancel out
            for i in range(centres.shape[1]):
                squared_length += centres[slot, i] * centres[slot, i]
            scale = 1 / np.sqrt(squared_length)
            for gene in range(len(units)):
                correlations[cluster, gene] = scale * products[slot, gene]


@inner()
def _assign(correlations: Floats, clusters: Ints, moved: Ints, closeness: Floats) -> None:
    """Each gene's nearest centre. Of equally near ones it keeps its own, or else takes the first."""
    for gene, own in enumerate(clusters):
        moved[gene], closeness[gene] = own, correlations[own, gene] if own >= 0 else -2.0
    for cluster in range(len(correlations)):
        for gene in range(len(clusters)):
            r, best, nearest = correlations[cluster, gene], closeness[gene], moved[gene]
            is_nearer = r > best + _TIE
            moved[gene], closeness[gene] = cluster if is_nearer else nearest, r if is_nearer else best


@inner()
def _fill_empty(n_clusters: int, clusters: Ints, closeness: Floats) -> None:
    """An empty cluster takes the gene that is farthest from its centre, among those that are not alone."""
    sizes = np.empty(n_clusters, dtype=np.int64)
    sizes[:] = 0
    for cluster in clusters:
        sizes[cluster] += 1
    for empty in range(n_clusters):
        if sizes[empty] == 0:
            farthest, least = 0, np.inf
            for gene, cluster in enumerate(clusters):
                if sizes[cluster] > 1 and closeness[gene] < least - _TIE:
                    farthest, least = gene, closeness[gene]
            sizes[clusters[farthest]] -= 1
            clusters[farthest], sizes[empty] = empty, 1
