"""Guesses which samples each of RSGSA's machines will rest on, so that the exact solver needs few steps.

A few wrong labels change a machine's support vectors so much that one machine is a poor start for the next.
So all of a step's machines first take some rounds of Douglas-Rachford splitting together, in single precision.
A round is one ridge regression, which they share, and a small step for each sample. A guess affects only the
time taken, never the result.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import blas, lapack

from genesift.arrays import Floats
from genesift.kernels.splitting import advance

_FEWEST_ROUNDS, _MOST_ROUNDS = 4, 30
_SETTLED = 0.2  # samples that cross their margin in a round, per machine
_STIFFEST = 2e6  # single precision cannot factorise beyond this pace x spread

Regression = Callable[[Floats], Floats]
"""What a ridge regression with an intercept leaves unexplained of each row."""


class Scout:
    """Each elimination step starts from the last one's outputs, the samples' shares of w, and pace."""

    def __init__(self) -> None:
        self._last: tuple[Floats, Floats] | None = None
        self._pace = 0.0  # the cost of a residual in the shared regression

    def guess(self, genes: Floats, gram: Floats | None, costs: Floats) -> Floats:
        """Rough outputs, (machines, variants, samples). `gram` is the upper triangle, or None to use the genes."""
        n_machines, n_variants, _, n_samples = costs.shape
        spread = float(np.vdot(genes, genes) if gram is None else gram.trace()) or 1.0
        pace = min(self._pace or 3 * n_samples / spread, _STIFFEST / spread, costs[0, 0].mean().item())
        regress = _on_genes(genes, pace) if gram is None else _on_gram(gram, pace, n_machines * n_variants)

        paced = np.minimum(costs.reshape(-1, 2, n_samples) / pace, 1e20).astype(np.float32)
        if self._last is None:
            states = np.sign(paced[:, 1] - paced[:, 0])
        else:
            states = np.repeat(self._last[0] - self._last[1] / pace, n_variants, axis=0).astype(np.float32)
        outputs, reflections = np.zeros_like(states), np.zeros_like(states)
        advance(paced, np.zeros_like(states), states, outputs, reflections)
        for rounds in range(1, _MOST_ROUNDS + 1):
            n_crossed = advance(paced, regress(reflections), states, outputs, reflections)
            if rounds >= _FEWEST_ROUNDS and n_crossed < _SETTLED * len(states):
                break

        guesses, shares = np.reshape([outputs, outputs - states], (2, n_machines, n_variants, n_samples))
        self._last = guesses.mean(axis=1, dtype=float), shares.mean(axis=1, dtype=float) * pace
        self._pace = pace * _imbalance(guesses[:, 0], shares[:, 0])
        return guesses.astype(float)


def _imbalance(outputs: Floats, shares: Floats) -> float:
    """Splitting is quickest when active samples' shares are about as large as the others' excess margins."""
    pulls, excess = np.abs(shares[shares != 0]), np.abs(outputs[shares == 0]) - 1
    if not len(pulls) or not len(excess):
        return 1.0
    return float(np.clip(1.5 * np.median(pulls) / max(np.median(excess), 1e-6), 0.1, 10))


def _on_gram(gram: Floats, pace: float, n_rows: int) -> Regression:
    system = np.multiply(gram, pace, out=np.empty(gram.shape, dtype=np.float32))
    system.flat[:: len(system) + 1] += 1
    factor, _ = lapack.spotrf(system.T, lower=True, overwrite_a=True)
    if 10 * n_rows < len(gram):  # too few rows to pay for an inverse
        return lambda rows: lapack.spotrs(factor, (rows - rows.mean(axis=1)[:, None]).T, lower=True)[0].T
    inverse, _ = lapack.spotri(factor, lower=True, overwrite_c=True)
    inverse += np.tril(inverse, -1).T - 1 / len(gram)
    return lambda rows: rows @ inverse


def _on_genes(genes: Floats, pace: float) -> Regression:
    scaled = np.multiply(genes, np.sqrt(pace), out=np.empty(genes.shape, dtype=np.float32))
    factor, _ = lapack.spotrf(scaled @ scaled.T + np.eye(len(genes), dtype=np.float32), lower=True)
    whitened = blas.strmm(
        1.0, lapack.strtri(factor, lower=True)[0], scaled.T, side=1, lower=True, trans_a=True
    )
    axes = np.vstack([whitened.T, np.full(len(whitened), len(whitened) ** -0.5, dtype=np.float32)])
    return lambda rows: rows - rows @ axes.T @ axes
