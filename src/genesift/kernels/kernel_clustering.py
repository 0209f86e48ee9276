"""The loops of KBCGS and DKBCGS: each gene's kernel distance from its class means, and its weight."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel

_MAX_ROUNDS, _TOLERANCE = 100, 1e-6


@kernel(inline="always")
def one_minus_exp(t: float) -> float:
    """`1 - exp(-t)` for t >= 0, to 14 digits. Unlike the C library's exp, this vectorises.

    It is the Taylor series of expm1 at -t / 64, doubled six times by expm1(2u) = expm1(u) * (expm1(u) + 2).
    """
    u = min(t, 40.0) * (-1 / 64)
    e = 1 / 120 + u * (1 / 720 + u * (1 / 5040 + u * (1 / 40320)))
    e = u * (1 + u * (1 / 2 + u * (1 / 6 + u * (1 / 24 + u * e))))
    for _ in range(6):
        e *= e + 2
    return -e


@kernel()
def kernel_distances(X: Floats, y: Ints, means: Floats, gammas: Floats) -> Floats:
    """Per gene, the sum over samples of 2 * (1 - rbf(value, class mean)). Each gene has its own gamma."""
    totals = np.zeros(X.shape[1])
    for i in range(len(X)):
        row, centre = X[i], means[y[i]]
        for j in range(len(totals)):
            gap = row[j] - centre[j]
            totals[j] += one_minus_exp(gammas[j] * gap * gap)
    return 2 * totals


@kernel()
def simplex_weights(distances: Floats, alpha: float) -> tuple[Floats, int]:
    """The weights of genes whose `distances` are in rising order, and the number of rounds taken.

    Each round sets delta from the last weights, then minimises J = w.D + delta * w.w over the simplex.
    So weight falls in a straight line with distance, until it reaches zero.
    """
    n_genes = len(distances)
    excess = distances - distances[0]
    totals = np.cumsum(excess)
    entry_prices = np.arange(1, n_genes + 1) * excess - totals  # a gene has weight if 2 * delta is above this
    weights = np.zeros(n_genes)
    fit, spread, objective = distances.mean(), 1 / n_genes, np.inf
    n_rounds, change, n_weighted = 0, np.inf, 0
    while n_rounds < _MAX_ROUNDS and change >= _TOLERANCE:
        delta = max(alpha * fit / spread, 1e-300)
        n_weighted = int(np.searchsorted(entry_prices, 2 * delta))
        mean_excess = totals[n_weighted - 1] / n_weighted
        fit = spread = 0.0
        for k in range(n_weighted):
            weights[k] = 1 / n_weighted + (mean_excess - excess[k]) / (2 * delta)
            fit += weights[k] * distances[k]
            spread += weights[k] ** 2
        change, objective = abs(fit + delta * spread - objective), fit + delta * spread
        n_rounds += 1
    weights[n_weighted:] = 0
    return weights, n_rounds
