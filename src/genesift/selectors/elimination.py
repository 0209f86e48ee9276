"""Recursive feature elimination, as SVM-RFE, PDA-RFE and RSGSA share it."""

from itertools import pairwise

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.elimination import eliminate, mean_active
from genesift.kernels.gather import centred_genes
from genesift.kernels.scout import Scout, is_worth_scouting
from genesift.kernels.svm import one_vs_rest_costs, prefers_gram
from genesift.kernels.weakest import TIE_MASK
from genesift.selectors.schedule import shrinking_sizes
from genesift.selectors.training_set import TrainingSet

_FEWEST_SAMPLES_TO_SCOUT = 500  # with fewer, Newton steps are so cheap that a better guess does not pay
_SMALL_GRAM = 3000  # samples; a larger Gram matrix may take no more than twice the genes' memory


class Keys:
    """A key for each row of the genes, which says what it weighed at its last step and which gene it is."""

    def __init__(self, tie_order: Ints) -> None:
        """`tie_order` lists the genes, winners first."""
        if len(tie_order) > TIE_MASK:
            raise ValueError(f"Recursive elimination takes at most {TIE_MASK:,} genes.")
        self._gene_of_key, self.values = tie_order[::-1], np.empty(len(tie_order), dtype=np.int64)
        self.values[self._gene_of_key] = np.arange(len(tie_order))

    def best_first(self, sizes: Ints) -> Ints:
        """The genes by the step that dropped them, then by their importance at that step."""
        for size, kept in pairwise(sizes.tolist()):
            if size > kept + 1:
                self.values[kept:size][::-1].sort()
        return self._gene_of_key[self.values & TIE_MASK]


class Elimination:
    """The genes that are left, with the Gram matrix and the last outputs, which speed up the next step."""

    def __init__(
        self, genes: Floats, keys: Keys, n_machines: int, *, has_margin: bool = True, normalise: bool = False
    ) -> None:
        """`genes` is centred and has a row per gene. It gets shuffled, and so do the `keys`.

        With `normalise`, each weight vector is divided by its L1 norm.
        """
        n_genes, n_samples = genes.shape
        self._guesses: Floats = np.zeros((n_machines, n_samples))
        self._genes, self._keys, self._has_margin, self._normalise = genes, keys, has_margin, normalise
        has_room = n_samples <= max(2 * n_genes, _SMALL_GRAM)
        has_gram = has_room and prefers_gram(n_genes, n_samples / 4)
        self._gram = np.zeros((n_samples, n_samples) if has_gram else (0, 0))
        self._built_spread = np.inf
        self._scout: Scout | None = None

    def run(self, sizes: Ints, costs: Floats) -> Floats:
        """Go from `sizes[0]` genes down to each later size. Returns the last step's weights."""
        n_samples = costs.shape[-1]
        if not self._has_margin or n_samples < _FEWEST_SAMPLES_TO_SCOUT:
            return self._eliminate(sizes, costs)
        for step in map(np.array, pairwise(sizes)):
            if is_worth_scouting(step[0], n_samples, mean_active(costs, self._guesses, True)):
                names = self._keys.values[: step[0]] & TIE_MASK
                self._scout = self._scout or Scout(self._genes[: step[0]], names, len(costs))
                self._guesses = self._scout.guess(names, costs[:, 0])
                if self._built_spread == np.inf:  # a step or two on the right samples do not pay for it
                    self._gram = np.zeros((0, 0))
            weights = self._eliminate(step, costs)
        return weights

    def _eliminate(self, sizes: Ints, costs: Floats) -> Floats:
        weights = np.empty((len(costs) * costs.shape[1], sizes[0]))
        state = self._genes, self._keys.values, self._gram, self._built_spread
        options = self._has_margin, self._normalise
        self._built_spread = eliminate(*state, sizes, costs, *options, self._guesses, weights)
        return weights


def rank_by_elimination(data: TrainingSet, step: float, cost: float, *, has_margin: bool) -> Ints:
    costs = one_vs_rest_costs(data.y, cost)
    sizes = shrinking_sizes(data.n_genes, 0, step)
    genes = centred_genes(data.X, np.arange(data.n_genes))
    keys = Keys(data.best_first())
    Elimination(genes, keys, len(costs), has_margin=has_margin).run(sizes, costs)
    return keys.best_first(sizes)
