"""Random signatures with the weights of a real one, on genes that are expressed as strongly as its own."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.published.scoring import Cohort

N_DRAWS = 1000

_MOST_BINS, _FEWEST_IN_A_BIN = 20, 50  # of genes at a like level
_FEWEST_GENES, _LARGEST_SHARE = 30, 1 / 3  # beyond these, random signatures are largely the real one again
_BLOCK = 100_000  # scores at a time: few enough to stay in the processor's cache
_ROUNDING = 1e-9  # a tie counts as doing as well


@dataclass(frozen=True)
class Lottery:
    """Draws without replacement, and from the signature's own genes too. So a random one's p-value is uniform."""

    cohort: Cohort
    genes: Ints  # the data set's columns
    weights: Floats
    is_list: bool = False

    @property
    def is_possible(self) -> bool:
        n_genes = len(self.cohort.profiles.genes)
        return n_genes >= _FEWEST_GENES and 0 < len(self.genes) <= _LARGEST_SHARE * n_genes

    @cached_property
    def own_score(self) -> Floats:
        return self._summed(self.cohort.places(self.genes)[None])[0]

    def _drawn(self, batch: int) -> Ints:
        """They depend on the seed, the batch and the signature's genes, and not on the other signatures."""
        rng = np.random.default_rng([self.cohort.seed, batch, *self.genes.tolist()])
        by_level = self.cohort.profiles.by_level
        n_bins = np.clip(len(by_level) // _FEWEST_IN_A_BIN, 1, _MOST_BINS)
        own, drawn = self.cohort.places(self.genes), np.empty((N_DRAWS, len(self.genes)), int)
        for members in np.array_split(by_level, n_bins):
            if (is_here := np.isin(own, members, kind="table")).any():
                drawn[:, is_here] = members[_distinct(len(members), is_here.sum(), N_DRAWS, rng)]
        return drawn

    def first_scores(self, n_draws: int) -> Floats:
        return self._summed(self._drawn(0)[:n_draws])

    def measures(self, batch: int = 0) -> Floats:
        drawn, step = self._drawn(batch), 1 + _BLOCK // len(self.cohort.groups)
        blocks = (self._summed(drawn[start : start + step]) for start in range(0, N_DRAWS, step))
        return np.concatenate([self.cohort.yardstick.measures(scores) for scores in blocks])

    @cached_property
    def own_measure(self) -> float:
        return float(self.cohort.yardstick.measures(self.own_score))

    def _summed(self, places: Ints) -> Floats:
        from scipy.sparse import csr_array  # slow to import, and most studies never get here

        values, (n_rows, size) = self.cohort.values(self.is_list), places.shape
        cells = np.tile(self.weights, n_rows), places.ravel(), size * np.arange(n_rows + 1)
        return csr_array(cells, shape=(n_rows, len(values))) @ values


def n_as_good(own: float, draws: Floats) -> int:
    return int((draws >= own - _ROUNDING).sum())


def p_value(own: float, draws: Floats) -> float:
    """The real signature counts as one more draw."""
    return (n_as_good(own, draws) + 1) / (len(draws) + 1)


def _distinct(n: int, size: int, n_draws: int, rng: np.random.Generator) -> Ints:
    """In each row, `size` different numbers below n in a random order, by Floyd's algorithm."""
    drawn = np.empty((size, n_draws), int)
    for step, top in enumerate(range(n - size, n)):
        picks = rng.integers(top + 1, size=n_draws)
        drawn[step] = np.where((drawn[:step] == picks).any(axis=0), top, picks)
    return rng.permuted(drawn.T, axis=1)
