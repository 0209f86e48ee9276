"""The Kruskal-Wallis statistic."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel


@kernel()
def kruskal_wallis(values: Floats, orders: Ints, y: Ints) -> Floats:
    """Each gene's H. As the share of the ranks' variance that lies between classes, it allows for ties."""
    n_genes, n_samples = values.shape
    sizes = np.bincount(y)
    statistics = np.empty(n_genes)
    rank_sums = np.empty(len(sizes))
    for gene in range(n_genes):
        row, order = values[gene], orders[gene]
        rank_sums[:] = 0
        total, start = 0.0, 0
        for stop in range(1, n_samples + 1):
            if stop == n_samples or row[order[stop]] != row[order[start]]:
                centred_rank = (start + stop - n_samples) / 2
                for position in range(start, stop):
                    rank_sums[y[order[position]]] += centred_rank
                total += (stop - start) * centred_rank**2
                start = stop
        between = 0.0
        for k in range(len(sizes)):
            between += rank_sums[k] ** 2 / sizes[k]
        statistics[gene] = (n_samples - 1) * between / total
    return statistics
