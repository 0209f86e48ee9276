"""Guesses which samples an SVM will rest on, so that the exact solver needs few steps.

Newton steps are slow to settle when the classes can only just be parted. So the machines first take some rounds
of splitting. A guess affects only the time taken, never the result.
"""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.jit import kernel
from genesift.kernels.regressions import as_axes, products_of
from genesift.kernels.splitting import LARGEST_COST, Effort, split

_EFFORT = Effort(tolerance=0.002, most_rounds=150, balance=0.25)  # enough to place all but a few samples
_FEWEST_GENES = 200


def is_worth_scouting(n_genes: int, n_samples: int, n_active: float) -> bool:
    """Elsewhere the Newton steps are few, or cheap."""
    return _FEWEST_GENES <= n_genes <= min(0.6 * n_samples, 2 * n_active)


class Scout:
    """Each elimination step starts from the last one's states and pace."""

    def __init__(self, n_machines: int, n_samples: int) -> None:
        self._guesses, self._pace = np.zeros((n_samples, n_machines), dtype=np.float32), 0.0
        self._unit = 0.0

    def guess(self, genes: Floats, costs: Floats) -> Floats:
        """Numbers on the same side of the margins as the outputs, for each row of `costs`.

        That is (machines, 2, samples), and the `genes` are centred.
        """
        self._unit = self._unit or float(np.sqrt(np.vdot(genes, genes) / genes.size)) or 1.0
        scaled = np.minimum(costs.transpose(1, 2, 0) * self._unit**2, LARGEST_COST).astype(
            np.float32, order="C"
        )
        self._pace = _scout(as_axes(genes, self._unit), scaled, self._pace, self._guesses)
        return np.nan_to_num(self._guesses.T.astype(float, order="C"))


@kernel()
def _scout(axes: Floats, costs: Floats, pace: float, guesses: Floats) -> float:
    weights = np.empty((costs.shape[2], len(axes) - 1), dtype=np.float32)
    return split(axes, products_of(axes, False), False, costs, _EFFORT, pace, guesses, weights)
