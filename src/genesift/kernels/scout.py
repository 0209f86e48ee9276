"""Guesses which samples an SVM will rest on, so that the exact solver needs few steps.

Newton steps are slow to settle when the classes can only just be parted. So the machines first take some rounds
of splitting. A guess affects only the time taken, never the result.
"""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel
from genesift.kernels.lanes import padded
from genesift.kernels.regressions import as_axes
from genesift.kernels.splitting import LARGEST_COST, Effort, split

_EFFORT = Effort(tolerance=0.002, most_rounds=150, balance=0.25)  # enough to place all but a few samples
_FEWEST_GENES = 200


def is_worth_scouting(n_genes: int, n_samples: int, n_active: float) -> bool:
    """Elsewhere the Newton steps are few, or cheap."""
    return _FEWEST_GENES <= n_genes <= min(0.6 * n_samples, 2 * n_active)


class Scout:
    """Each elimination step starts from the last one's states and pace, and from the products of its genes."""

    def __init__(self, genes: Floats, names: Ints, n_machines: int) -> None:
        """The `genes` are centred. Their `names` are whole numbers by which later steps know them."""
        unit = float(np.sqrt(np.vdot(genes, genes) / genes.size)) or 1.0
        self._axes, self._squared_unit = as_axes(genes, unit), unit**2
        self._products = self._axes @ self._axes.T
        self._row_of = np.zeros(names.max() + 1, dtype=np.int64)
        self._row_of[names] = np.arange(1, len(names) + 1)
        self._guesses, self._pace = np.zeros((genes.shape[1], n_machines), dtype=np.float32), 0.0

    def guess(self, names: Ints, costs: Floats) -> Floats:
        """Numbers on the same side of the margins as the outputs, for `costs` of (machines, 2, samples)."""
        if len(names) + 1 < len(self._axes):
            rows = np.append(0, self._row_of[names])
            moved = np.flatnonzero(rows != np.arange(len(rows)))  # few, so no second matrix is made
            self._axes[moved] = self._axes[rows[moved]]
            self._axes, self._products = self._axes[: len(rows)], self._products[rows].take(rows, axis=1)
            self._row_of[names] = np.arange(1, len(names) + 1)
        scaled = np.zeros((2, costs.shape[2], padded(len(costs))), dtype=np.float32)
        scaled[:, :, : len(costs)] = np.minimum(costs.transpose(1, 2, 0) * self._squared_unit, LARGEST_COST)
        self._pace = _scout(self._axes, self._products, scaled, self._pace, self._guesses)
        return np.nan_to_num(self._guesses.T.astype(float, order="C"))


@kernel()
def _scout(axes: Floats, products: Floats, costs: Floats, pace: float, guesses: Floats) -> float:
    weights = np.empty((guesses.shape[1], len(axes) - 1), dtype=np.float32)
    return split(axes, products, False, costs, _EFFORT, pace, guesses, weights)
