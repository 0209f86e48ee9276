"""The loops of KBCGS and DKBCGS: each gene's kernel distance from its class means, and its weight."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_MAX_ROUNDS, _TOLERANCE = 100, 1e-6


@kernel(fastmath={"contract"})
def kernel_distances(X: Floats, y: Ints, means: Floats, gammas: Floats, n_decades: int) -> Floats:
    """Per gene, the sum over samples of 2 * (1 - rbf(value, class mean)). Each gene has its own gamma.

    Each further row of the result has gammas ten times as large. The C library's exp does not vectorise. So expm1
    is taken at 1/64 of the exponent, by its series, and doubled six times by expm1(2u) = expm1(u) * (expm1(u) + 2).
    That is good to 14 digits.
    """
    n_genes = X.shape[1]
    totals, series = np.empty((n_decades, n_genes)), np.empty(n_genes)
    totals[:] = 0.0
    for i in range(len(X)):
        row, centre = X[i], means[y[i]]
        for j in range(n_genes):
            series[j] = _expm1_near_zero(min(gammas[j] * (row[j] - centre[j]) ** 2, 40.0) * (-1 / 64))
        for j in range(n_genes):  # short loops overlap their work better than one long one
            e = series[j]
            for _ in range(6):
                e *= e + 2
            series[j] = e
            totals[0, j] -= e + e
        for decade in range(1, n_decades):
            for j in range(n_genes):
                twice = series[j] * (series[j] + 2)
                fourfold = twice * (twice + 2)
                eightfold = fourfold * (fourfold + 2)
                series[j] = e = eightfold + twice * (eightfold + 1)
                totals[decade, j] -= e + e
    return totals


@inner(forceinline=True)
def _expm1_near_zero(u: float) -> float:
    square = u * u
    tail = (1 / 720 + u * (1 / 5040)) + square * (1 / 40320)
    return u + square * ((1 / 2 + u * (1 / 6)) + square * ((1 / 24 + u * (1 / 120)) + square * tail))


def simplex_weights(distances: Floats, alpha: float) -> tuple[Floats, int]:
    """The weights of genes whose `distances` are in rising order, and the number of rounds taken.

    Each round sets delta from the last weights, then minimises J = w.D + delta * w.w over the simplex.
    So weight falls in a straight line with distance, until it reaches zero.
    """
    excess = distances - distances[0]
    totals = np.cumsum(excess)
    prices = np.arange(1, len(excess) + 1) * excess - totals
    return _settle_weights(distances, excess, totals, prices, alpha)


@kernel()
def _settle_weights(
    distances: Floats, excess: Floats, totals: Floats, prices: Floats, alpha: float
) -> tuple[Floats, int]:
    """A gene has weight if 2 * delta is above its price. The prices rise."""
    n_genes = len(distances)
    weights = np.zeros(n_genes)
    fit, spread, objective = 0.0, 1 / n_genes, np.inf
    for k in range(n_genes):
        fit += distances[k]
    fit /= n_genes
    n_rounds, change, n_weighted = 0, np.inf, 0
    while n_rounds < _MAX_ROUNDS and change >= _TOLERANCE:
        delta = max(alpha * fit / spread, 1e-300)
        while n_weighted < n_genes and prices[n_weighted] < 2 * delta:
            n_weighted += 1
        while n_weighted > 1 and prices[n_weighted - 1] >= 2 * delta:
            n_weighted -= 1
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
