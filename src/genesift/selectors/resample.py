"""One of RSGSA's bootstrap resamples, with the wrong labels of each step, and the elimination that ranks it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.gather import centred_blends
from genesift.kernels.noisy_elimination import eliminate_noisily, noisy_costs
from genesift.kernels.regressions import as_axes
from genesift.kernels.splitting import LARGEST_COST
from genesift.selectors.elimination import Elimination, Keys
from genesift.selectors.smote import Blends


@dataclass(frozen=True)
class Resample:
    """A sample that was drawn several times is held once."""

    genes: Floats  # (genes, samples), centred
    labels: Ints
    draws: Ints  # the sample that each is a copy of
    swaps: Ints  # (steps, variants, flips): each swap of a shuffle brings forward a draw that is mislabelled
    wrong: Ints  # as many steps from the true class to the wrong one

    @classmethod
    def draw(
        cls, X: Floats, y: Ints, balanced: Blends, flips: tuple[int, int, int], rng: np.random.Generator
    ) -> Self:
        """As many from each class as it has in `balanced`. `flips` is the shape of `swaps`."""
        labels = y[balanced.starts]
        by_class = np.argsort(labels, kind="stable").reshape(y.max() + 1, -1)
        drawn = np.take_along_axis(by_class, rng.integers(by_class.shape[1], size=by_class.shape), axis=1)
        distinct, draws = np.unique(drawn.ravel(), return_inverse=True)
        starts, ends, shares = balanced
        genes = centred_blends(X, np.arange(X.shape[1]), starts[distinct], ends[distinct], shares[distinct])
        swaps = rng.integers(np.arange(flips[-1]), len(draws), size=flips)
        return cls(genes, labels[distinct], draws, swaps, rng.integers(1, len(by_class), size=flips))

    def eliminate(self, keys: Keys, sizes: Ints, cost: float, tolerance: float) -> Floats:
        """Weighs the genes into their `keys`, and returns the first step's weights. It shuffles `genes` and `draws`."""
        n_classes, n_variants = int(self.labels.max()) + 1, self.swaps.shape[1]
        n_kinds = 1 if n_classes == 2 else n_classes
        if tolerance:
            first_weights = np.empty((n_kinds * n_variants, len(self.genes)), dtype=np.float32)
            noise = self.labels, self.draws, self.swaps, self.wrong, n_classes
            cost = min(max(cost, 1 / LARGEST_COST), LARGEST_COST)
            eliminate_noisily(as_axes(self.genes), keys.values, sizes, *noise, cost, tolerance, first_weights)
            return first_weights

        elimination = Elimination(self.genes, keys, n_kinds, normalise=True)
        counts = np.empty((2, len(self.labels), n_kinds * n_variants), dtype=np.float32)

        def run(step: int) -> Floats:
            noisy_costs(self.labels, self.draws, self.swaps[step], self.wrong[step], n_classes, 1.0, counts)
            costs = cost * counts.transpose(2, 0, 1).astype(float, order="C")
            return elimination.run(sizes[step : step + 2], costs.reshape(n_kinds, n_variants, 2, -1))

        exact_weights = run(0)
        for step in range(1, len(sizes) - 1):
            run(step)
        return exact_weights
