"""The robust and stable gene selection algorithm (Saha et al. 2021)."""

import numpy as np

from genesift.arrays import Ints
from genesift.checks import require, require_count
from genesift.selectors.base import GeneSelector
from genesift.selectors.correlation_graph import correlation_graph
from genesift.selectors.elimination import Keys
from genesift.selectors.leaders import assign_leaders
from genesift.selectors.resample import Resample
from genesift.selectors.schedule import require_step, shrinking_sizes
from genesift.selectors.smote import smote
from genesift.selectors.training_set import TrainingSet

_LOUDEST = 100  # times the median gene's deviation; beside a louder gene, single precision loses the others
_BLOCK = 64  # samples that are turned at once, so that no second matrix is held


class RSGSA(GeneSelector):
    """Keeps a leader for each group of correlated genes, then ranks the leaders by an ensemble of SVM-RFEs.

    The classes are balanced by SMOTE. Each resample is ranked by an elimination whose every step trains
    several machines on slightly wrong labels, and the rankings are summed.

    Parameters
    ----------
    correlation : float, default=0.9
        Genes are joined when their correlation is at least this.
    n_bootstraps : int, default=10
        How many resamples are ranked.
    n_svms : int, default=10
        How many machines each step trains.
    flip_share : float, default=0.03
        The share of the labels that is changed for each machine.
    step : float, default=0.1
        How many genes each step drops: a share of those that remain if below 1, or else a count.
    C : float, default=1.0
        The SVM's cost of slack. A larger one fits the training samples more closely.
    random_state : int or None, default=None
        The seed. Set it to get the same result from every fit.
    tol : float, default=0.05
        A step's machines are solved together, until the two halves of their solver agree to this share. With 0
        each is solved exactly, which takes several times as long. So it is if one gene varies over 100 times
        as much as the median one.

    Attributes
    ----------
    leaders_ : ndarray of shape (n_leaders,)
        The leaders' columns, best first.
    followers_ : dict
        Each leader's column, with its followers' columns. Followers rank after all the leaders.
    first_step_weights_ : ndarray of shape (n_machines, n_genes)
        The L1-normalised weights of the first resample's first step, and zero for a gene that is no leader.
        With more than two classes there are `n_svms` rows for each class in turn.

    References
    ----------
    - Saha et al. (2021). A robust and stable gene selection algorithm based on graph theory and machine
      learning. Human Genomics 15, 66.
    """

    def __init__(
        self,
        n_features_to_select: int | None = 50,
        correlation: float = 0.9,
        n_bootstraps: int = 10,
        n_svms: int = 10,
        flip_share: float = 0.03,
        step: float = 0.1,
        C: float = 1.0,
        random_state: int | None = None,
        tol: float = 0.05,
    ) -> None:
        super().__init__(n_features_to_select)
        self.correlation = correlation
        self.n_bootstraps = n_bootstraps
        self.n_svms = n_svms
        self.flip_share = flip_share
        self.step = step
        self.C = C
        self.tol = tol
        self.random_state = random_state

    def _check_parameters(self) -> None:
        require_count(self, "n_bootstraps")
        require_count(self, "n_svms")
        require(0 < self.correlation <= 1, self, "correlation", "above 0 and at most 1")
        require(0 <= self.flip_share < 0.5, self, "flip_share", "at least 0 and below 0.5")
        require(0 <= self.tol < 1, self, "tol", "at least 0 and below 1")
        require_step(self, "step")
        require(0 < self.C < np.inf, self, "C", "positive")

    def _rank(self, data: TrainingSet) -> Ints:
        tie_places = data.best_first().argsort()
        leader_of = assign_leaders(correlation_graph(data.X, self.correlation), tie_places)
        is_leader = leader_of == np.arange(data.n_genes)
        leaders = np.flatnonzero(is_leader)

        rank_sums = self._rank_sums(data, leaders, tie_places[leaders].argsort())
        ranked = leaders[np.lexsort((tie_places[leaders], rank_sums))]
        places = np.empty(data.n_genes, dtype=np.int64)
        places[ranked] = np.arange(len(ranked))
        order = data.best_first(is_leader, -places[leader_of])
        self.leaders_ = data.columns[ranked]
        followers = order[len(leaders) :]
        self._followers = data.columns[leader_of[followers]], data.columns[followers]
        return order

    @property
    def followers_(self) -> dict[int, list[int]]:
        """Made when it is asked for, since a list for each gene would take a tenth of a small fit."""
        followers: dict[int, list[int]] = {leader: [] for leader in self.leaders_.tolist()}
        for leader, follower in zip(*self._followers, strict=True):
            followers[leader].append(int(follower))
        return followers

    def _rank_sums(self, data: TrainingSet, leaders: Ints, tie_order: Ints) -> Ints:
        rng = np.random.default_rng(self.random_state)
        balanced, sizes = smote(data.X, leaders, data.y, rng), shrinking_sizes(len(leaders), 0, self.step)
        n_flips = max(round(self.flip_share * len(balanced.starts)), 1) if self.flip_share else 0
        unit = float(np.median(data.deviations[leaders]))
        tolerance = float(self.tol) if data.deviations[leaders].max() <= _LOUDEST * unit else 0.0
        genes = np.empty((len(leaders), len(data.y)), dtype=np.float32 if tolerance else float)
        for start in range(0, len(data.y), _BLOCK):
            block = data.X[start : start + _BLOCK].take(leaders, axis=1) - data.grand_means[leaders]
            np.multiply(block.T, 1 / unit, out=genes[:, start : start + _BLOCK])

        rank_sums = np.zeros(len(leaders), dtype=np.int64)
        for bootstrap in range(self.n_bootstraps):
            resample = Resample.draw(genes.T, data.y, balanced, (len(sizes) - 1, self.n_svms, n_flips), rng)
            keys = Keys(tie_order)
            first_weights = resample.eliminate(keys, sizes, self.C * unit**2, tolerance)
            rank_sums[keys.best_first(sizes)] += np.arange(len(leaders))
            if bootstrap == 0:
                self.first_step_weights_ = np.zeros((len(first_weights), data.n_columns))
                self.first_step_weights_[:, data.columns[leaders]] = first_weights
        return rank_sums
