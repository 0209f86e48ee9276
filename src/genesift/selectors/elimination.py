"""Recursive feature elimination, as SVM-RFE, PDA-RFE and RSGSA share it."""

from itertools import pairwise

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.elimination import TIE_MASK, eliminate
from genesift.kernels.gather import centred_genes
from genesift.kernels.svm import one_vs_rest_costs, prefers_gram
from genesift.selectors.schedule import shrinking_sizes
from genesift.selectors.training_set import TrainingSet


class Elimination:
    """The genes that are left, with the Gram matrix and the last outputs, which speed up the next step."""

    def __init__(
        self,
        genes: Floats,
        tie_order: Ints,
        n_machines: int,
        *,
        has_margin: bool = True,
        normalise: bool = False,
    ) -> None:
        """`genes` is centred, has a row per gene, and gets shuffled. `tie_order` lists them, winners first.

        With `normalise`, each weight vector is divided by its L1 norm.
        """
        n_genes, n_samples = genes.shape
        if n_genes > TIE_MASK:
            raise ValueError(f"Recursive elimination takes at most {TIE_MASK:,} genes.")
        self._guesses = np.zeros((n_machines, n_samples))
        self._genes, self._options = genes, (has_margin, normalise)
        self._gene_of_key = tie_order[::-1]
        self._keys = np.empty(n_genes, dtype=np.int64)
        self._keys[self._gene_of_key] = np.arange(n_genes)
        self._gram = np.zeros((n_samples, n_samples) if prefers_gram(n_genes, n_samples / 4) else (0, 0))
        self._built_spread = np.inf

    def run(self, sizes: Ints, costs: Floats) -> Floats:
        """Go from `sizes[0]` genes down to each later size. Returns the last step's weights."""
        weights = np.empty((costs.shape[0] * costs.shape[1], sizes[0]))
        state = self._genes, self._keys, self._gram, self._built_spread
        self._built_spread = eliminate(*state, sizes, costs, *self._options, self._guesses, weights)
        return weights

    def best_first(self, sizes: Ints) -> Ints:
        """The genes by the step that dropped them, then by their importance at that step."""
        for size, kept in pairwise(sizes.tolist()):
            if size > kept + 1:
                self._keys[kept:size][::-1].sort()
        return self._gene_of_key[self._keys & TIE_MASK]


def rank_by_elimination(data: TrainingSet, step: float, cost: float, *, has_margin: bool) -> Ints:
    costs = one_vs_rest_costs(data.y, cost)
    sizes = shrinking_sizes(data.n_genes, 0, step)
    genes = centred_genes(data.X, np.arange(data.n_genes))
    elimination = Elimination(genes, data.best_first(), len(costs), has_margin=has_margin)
    elimination.run(sizes, costs)
    return elimination.best_first(sizes)
