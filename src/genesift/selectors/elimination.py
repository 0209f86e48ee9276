"""Recursive feature elimination, as SVM-RFE, PDA-RFE and RSGSA share it."""

from itertools import pairwise

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.elimination import TIE_MASK, eliminate, mean_active
from genesift.kernels.gather import centred_genes
from genesift.kernels.scout import Scout, is_worth_scouting
from genesift.kernels.svm import one_vs_rest_costs, prefers_gram
from genesift.selectors.schedule import shrinking_sizes
from genesift.selectors.training_set import TrainingSet

# Below these, Newton steps are so cheap that a better guess does not pay.
_FEW_GENES, _FEWEST_SAMPLES_TO_SCOUT, _FEWEST_SAMPLES_TO_SCOUT_ALONE = 24, 100, 500
_SMALL_GRAM = 3000  # samples; a larger Gram matrix may take no more than twice the genes' memory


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
        self._guesses: Floats = np.zeros((n_machines, n_samples))
        self._genes, self._has_margin, self._normalise = genes, has_margin, normalise
        self._gene_of_key = tie_order[::-1]
        self._keys = np.empty(n_genes, dtype=np.int64)
        self._keys[self._gene_of_key] = np.arange(n_genes)
        has_room = n_samples <= max(2 * n_genes, _SMALL_GRAM)
        has_gram = has_room and prefers_gram(n_genes, n_samples / 4)
        self._gram = np.zeros((n_samples, n_samples) if has_gram else (0, 0))
        self._built_spread = np.inf
        self._scout = Scout()

    def run(self, sizes: Ints, costs: Floats) -> Floats:
        """Go from `sizes[0]` genes down to each later size. Returns the last step's weights."""
        n_machines, n_variants, _, n_samples = costs.shape
        copies = np.ones(n_machines * n_variants)
        if n_variants > 1:
            may_scout = sizes[0] > _FEW_GENES and n_samples >= _FEWEST_SAMPLES_TO_SCOUT
        else:
            may_scout = self._has_margin and n_samples >= _FEWEST_SAMPLES_TO_SCOUT_ALONE
        if not may_scout:
            return self._eliminate(sizes, costs, self._guesses, copies)
        for step in map(np.array, pairwise(sizes)):
            if n_variants > 1 or is_worth_scouting(
                step[0], n_samples, mean_active(costs, self._guesses, True)
            ):
                weights = self._scouted_step(step, costs)
            else:
                weights = self._eliminate(step, costs, self._guesses, copies)
        return weights

    def _scouted_step(self, sizes: Ints, costs: Floats) -> Floats:
        n_machines, n_variants, _, n_samples = costs.shape
        genes = self._genes[: sizes[0]]
        gram = self._current_gram(genes) if n_variants > 1 and 2 * len(genes) > n_samples else None
        # With many classes, the changed labels often leave a class's machines alike.
        distinct, copy_of, copies = _distinct(costs.reshape(n_machines * n_variants, -1))
        costs = costs.reshape(-1, 2, n_samples)[distinct]
        guesses = self._scout.guess(genes, gram, costs, distinct // n_variants)
        weights = self._eliminate(sizes, costs[:, None], guesses, copies)
        self._guesses = guesses[copy_of[::n_variants]]
        return weights[copy_of]

    def _eliminate(self, sizes: Ints, costs: Floats, guesses: Floats, copies: Floats) -> Floats:
        weights = np.empty((len(copies), sizes[0]))
        state = self._genes, self._keys, self._gram, self._built_spread
        options = self._has_margin, self._normalise
        self._built_spread = eliminate(*state, sizes, costs, copies, *options, guesses, weights)
        return weights

    def _current_gram(self, genes: Floats) -> Floats:
        if self._built_spread == np.inf:
            self._built_spread = np.matmul(genes.T, genes, out=self._gram).trace()
        return self._gram

    def best_first(self, sizes: Ints) -> Ints:
        """The genes by the step that dropped them, then by their importance at that step."""
        for size, kept in pairwise(sizes.tolist()):
            if size > kept + 1:
                self._keys[kept:size][::-1].sort()
        return self._gene_of_key[self._keys & TIE_MASK]


def _distinct(costs: Floats) -> tuple[Ints, Ints, Floats]:
    """One row for each distinct problem, each row's place among these, and how many rows each stands for."""
    digests = costs @ np.sin(np.arange(1, costs.shape[1] + 1))
    firsts = (digests[:, None] == digests).argmax(axis=1)
    firsts = np.where((costs == costs[firsts]).all(axis=1), firsts, np.arange(len(costs)))
    distinct, copy_of, copies = np.unique(firsts, return_inverse=True, return_counts=True)
    return distinct, copy_of, copies.astype(float)


def rank_by_elimination(data: TrainingSet, step: float, cost: float, *, has_margin: bool) -> Ints:
    costs = one_vs_rest_costs(data.y, cost)
    sizes = shrinking_sizes(data.n_genes, 0, step)
    genes = centred_genes(data.X, np.arange(data.n_genes))
    elimination = Elimination(genes, data.best_first(), len(costs), has_margin=has_margin)
    elimination.run(sizes, costs)
    return elimination.best_first(sizes)
