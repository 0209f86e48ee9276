"""K-means on genes, with correlation distance, in the two phases of MATLAB's, which Yousef et al. 2007 used.

A cluster is held as the sum of its genes' unit vectors: its `products` with every gene, and its length.
Its genes' summed distance to the centre is their number less that length, so longer sums are better.
"""

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.kernels.blas import cross_products
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_MAX_ROUNDS = 300
# Closer values than this are equal, so that rounding neither picks a cluster nor keeps genes moving.
_TIE = 1e-12
_LEAST_SQUARED_LENGTH = 1e-20  # genes can cancel out


@kernel()
def k_means(units: Floats, seeds: Ints) -> tuple[Ints, float]:
    """Each gene's cluster, none of them empty, and the genes' summed distance to their centres.

    `units` has a centred row of length 1 per gene, and `seeds` are the genes that start as centres.
    """
    clusters, lengths = np.empty(len(units), dtype=np.int64), np.empty(len(seeds))
    products = np.empty((len(seeds), len(units)))
    clusters[:] = -1
    for cluster, seed in enumerate(seeds):
        clusters[seed] = cluster
    _move_together(units, clusters, products, lengths)
    _move_singly(units, clusters, products, lengths)

    distance = float(len(units))
    for length in lengths:
        distance -= length
    return clusters, distance


@inner()
def _move_together(units: Floats, clusters: Ints, products: Floats, lengths: Floats) -> None:
    """Lloyd's rounds: every gene goes to its nearest centre, and then the centres follow."""
    moved, closeness = np.empty(len(units), dtype=np.int64), np.empty(len(units))
    is_stale = np.empty(len(lengths), dtype=np.bool_)
    is_stale[:] = True
    _sum_up(units, clusters, is_stale, products, lengths)
    for _ in range(_MAX_ROUNDS):
        _assign(products, lengths, clusters, moved, closeness)
        _fill_empty(len(lengths), moved, closeness)
        is_stale[:], is_settled = False, True
        for gene in range(len(units)):
            if moved[gene] != clusters[gene]:
                is_stale[moved[gene]] = is_stale[clusters[gene]] = True
                clusters[gene], is_settled = moved[gene], False
        if is_settled:
            break
        _sum_up(units, clusters, is_stale, products, lengths)


@inner()
def _move_singly(units: Floats, clusters: Ints, products: Floats, lengths: Floats) -> None:
    """Each gene in turn goes where the summed distance falls most, until none has such a move.

    A gene pulls its own centre toward itself, so Lloyd's rounds stop early where clusters are small.
    """
    correlations, sizes = np.empty((1, len(units))), _sizes(len(lengths), clusters)
    n_staying = 0
    for turn in range(_MAX_ROUNDS * len(units)):
        gene = turn % len(units)
        own = clusters[gene]
        best = _best_cluster(products[:, gene], lengths, own) if sizes[own] > 1 else own
        n_staying = n_staying + 1 if best == own else 0
        if n_staying == len(units):
            break
        if best != own:
            cross_products(units[gene : gene + 1], units, correlations)
            clusters[gene] = best
            for cluster, sign in ((own, -1), (best, 1)):
                sizes[cluster] += sign
                lengths[cluster] = _length_after(lengths[cluster], sign * products[cluster, gene])
                for other in range(len(units)):
                    products[cluster, other] += sign * correlations[0, other]


@inner()
def _best_cluster(products: Floats, lengths: Floats, own: int) -> int:
    """The cluster that a gene lengthens most. Of equals it keeps its own, or else takes the first."""
    best, to_beat = own, lengths[own] - _length_after(lengths[own], -products[own]) + _TIE
    for cluster, length in enumerate(lengths):
        if 2 * products[cluster] + 1 > to_beat * (2 * length + to_beat) and cluster != own:  # spares a root
            best, to_beat = cluster, _length_after(length, products[cluster]) - length + _TIE
    return best


@inner()
def _length_after(length: float, product: float) -> float:
    """A sum's length once a unit vector is added that has this product with it."""
    return np.sqrt(max(length * length + 2 * product + 1, _LEAST_SQUARED_LENGTH))


@inner(fastmath={"reassoc"})
def _sum_up(units: Floats, clusters: Ints, is_stale: Bools, products: Floats, lengths: Floats) -> None:
    """Recompute the products and lengths of the clusters that changed."""
    slots, n_stale = np.empty(len(is_stale), dtype=np.int64), 0
    for cluster in range(len(is_stale)):
        slots[cluster] = n_stale
        n_stale += is_stale[cluster]
    sums, fresh = np.empty((n_stale, units.shape[1])), np.empty((n_stale, len(units)))
    sums[:] = 0.0
    for gene, cluster in enumerate(clusters):
        if cluster >= 0 and is_stale[cluster]:
            total, unit = sums[slots[cluster]], units[gene]
            for i in range(len(unit)):
                total[i] += unit[i]

    cross_products(sums, units, fresh)
    for cluster, slot in enumerate(slots):
        if is_stale[cluster]:
            squared_length = _LEAST_SQUARED_LENGTH
            for i in range(sums.shape[1]):
                squared_length += sums[slot, i] * sums[slot, i]
            lengths[cluster] = np.sqrt(squared_length)
            for gene in range(len(units)):
                products[cluster, gene] = fresh[slot, gene]


@inner()
def _assign(products: Floats, lengths: Floats, clusters: Ints, moved: Ints, closeness: Floats) -> None:
    """Each gene's nearest centre. Of equally near ones it keeps its own, or else takes the first."""
    for gene, own in enumerate(clusters):
        moved[gene], closeness[gene] = own, products[own, gene] / lengths[own] if own >= 0 else -2.0
    for cluster, length in enumerate(lengths):
        scale = 1 / length
        for gene in range(len(clusters)):
            r, best, nearest = scale * products[cluster, gene], closeness[gene], moved[gene]
            is_nearer = r > best + _TIE
            moved[gene], closeness[gene] = cluster if is_nearer else nearest, r if is_nearer else best


@inner()
def _fill_empty(n_clusters: int, clusters: Ints, closeness: Floats) -> None:
    """An empty cluster takes the gene that is farthest from its centre, among those that are not alone."""
    sizes = _sizes(n_clusters, clusters)
    for empty in range(n_clusters):
        if sizes[empty] == 0:
            farthest, least = 0, np.inf
            for gene, cluster in enumerate(clusters):
                if sizes[cluster] > 1 and closeness[gene] < least - _TIE:
                    farthest, least = gene, closeness[gene]
            sizes[clusters[farthest]] -= 1
            clusters[farthest], sizes[empty] = empty, 1


@inner()
def _sizes(n_clusters: int, clusters: Ints) -> Ints:
    sizes = np.empty(n_clusters, dtype=np.int64)
    sizes[:] = 0
    for cluster in clusters:
        sizes[cluster] += 1
    return sizes
