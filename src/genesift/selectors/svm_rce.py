"""SVM recursive cluster elimination (Yousef et al. 2007)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.checks import require, require_count
from genesift.dealing import fold_assignments
from genesift.kernels.cluster_scores import count_correct
from genesift.kernels.gather import centred_genes
from genesift.kernels.k_means import k_means
from genesift.kernels.svm import one_vs_rest_costs
from genesift.selectors.base import GeneSelector
from genesift.selectors.schedule import require_step, shrinking_sizes
from genesift.selectors.t_test import t_test_scores
from genesift.selectors.training_set import TrainingSet


@dataclass(frozen=True)
class Level:
    """One round of clustering and scoring, before its weakest clusters are dropped."""

    n_clusters: int
    genes: Ints  # columns of the caller's matrix, by falling F statistic
    clusters: Ints  # each gene's cluster
    scores: Floats  # each cluster's cross-validated accuracy


class SVMRCE(GeneSelector):
    """Clusters the genes, drops the clusters that classify worst, and repeats.

    K-means groups the genes by correlation, in batch updates and then in moves of single genes. A cluster's
    score is the cross-validated accuracy of a linear SVM on its genes alone. Genes rank by the last level
    that they reached, then by their cluster's score there, and then by their F statistic. Those outside the
    starting set follow by their t-test.

    Parameters
    ----------
    n_genes : int, default=300
        How many of the best genes by t-test (by F with more than two classes) are clustered.
    n_clusters : int, default=100
        The number of clusters at the first level.
    final_clusters : int, default=2
        The number of clusters at the last level.
    reduction : float, default=0.1
        The share of the clusters that each level drops, rounded up, or if whole their number.
    restarts : int, default=1
        How many times k-means runs at each level. The tightest clustering is kept.
    folds : int, default=3
        The folds of the cross-validation that scores a cluster.
    repeats : int, default=5
        How many times that cross-validation is repeated.
    C : float, default=1.0
        The SVM's penalty on squared errors.
    report_levels : bool, default=False
        Whether a study also evaluates the genes of each level, as the subsets `clusters_<n>`.
    random_state : int or None, default=None
        Seeds k-means and the folds.

    Attributes
    ----------
    ranking_ : ndarray of shape (n_features_in_,)
        Each gene's rank. The best gene has rank 1.
    levels_ : list of Level
        The genes, clusters and scores of every level, first to last.

    References
    ----------
    Yousef, Jung, Showe and Showe (2007). Recursive cluster elimination (RCE) for classification and
    feature selection from gene expression data. BMC Bioinformatics 8, 144.

    Examples
    --------
    >>> import numpy as np
    >>> from genesift import SVMRCE
    >>> y = np.repeat([0, 1], 20)
    >>> X = np.random.default_rng(0).normal(size=(40, 200))
    >>> X[y == 1, :8] += 3
    >>> selector = SVMRCE(n_genes=60, n_clusters=16, reduction=0.5, random_state=0).fit(X, y)
    >>> [level.n_clusters for level in selector.levels_]
    [16, 8, 4, 2]
    >>> len(selector.levels_[0].genes), selector.transform(X).shape
    (60, (40, 50))
    """

    def __init__(
        self,
        n_features_to_select: int | None = 50,
        n_genes: int = 300,
        n_clusters: int = 100,
        final_clusters: int = 2,
        reduction: float = 0.1,
        restarts: int = 1,
        folds: int = 3,
        repeats: int = 5,
        C: float = 1.0,
        report_levels: bool = False,
        random_state: int | None = None,
    ) -> None:
        super().__init__(n_features_to_select)
        self.n_genes = n_genes
        self.n_clusters = n_clusters
        self.final_clusters = final_clusters
        self.reduction = reduction
        self.restarts = restarts
        self.folds = folds
        self.repeats = repeats
        self.C = C
        self.report_levels = report_levels
        self.random_state = random_state

    def subset_sizes(self, gene_counts: Sequence[int]) -> dict[str, int]:
        levels = self.levels_ if self.report_levels else []
        sizes = {f"clusters_{level.n_clusters}": len(level.genes) for level in levels}
        return super().subset_sizes(gene_counts) | sizes

    def _check_parameters(self) -> None:
        minima = {"n_genes": 1, "n_clusters": 1, "final_clusters": 1, "restarts": 1, "folds": 2, "repeats": 1}
        for name, least in minima.items():
            require_count(self, name, least)
        require_step(self, "reduction")
        require(0 < self.C < np.inf, self, "C", "positive")

    def _rank(self, data: TrainingSet) -> Ints:
        by_t_test = data.best_first(t_test_scores(data))
        starters = np.sort(by_t_test[: self.n_genes])
        start = data.take(starters)
        n_levels, scores, self.levels_ = np.zeros(start.n_genes), np.zeros(start.n_genes), []
        for level in self._levels(start):
            n_levels[level.genes] += 1
            scores[level.genes] = level.scores[level.clusters]
            self.levels_.append(replace(level, genes=start.columns[level.genes]))
        return np.concatenate([starters[start.best_first(n_levels, scores)], by_t_test[self.n_genes :]])

    def _levels(self, data: TrainingSet) -> Iterator[Level]:
        rng, genes = np.random.default_rng(self.random_state), data.best_first()
        values, costs = centred_genes(data.X, genes), one_vs_rest_costs(data.y, self.C)
        lengths = np.linalg.norm(values, axis=1, keepdims=True)
        deals = fold_assignments(data.y, data.groups, self.folds, rng)
        first = min(self.n_clusters, len(genes))
        counts = shrinking_sizes(first, min(self.final_clusters, first), self.reduction).tolist()

        for n_clusters, n_kept in zip(counts, [*counts[1:], 0], strict=True):
            clusters = self._cluster(values / lengths, n_clusters, rng)
            members = np.argsort(clusters, kind="stable")
            bounds = np.searchsorted(clusters[members], np.arange(n_clusters + 1))
            held_out = _held_out(np.array(list(islice(deals, self.repeats))))
            correct = count_correct(values[members], bounds, data.y, costs * ~held_out[:, None], held_out)
            yield Level(n_clusters, genes, clusters, correct / (self.repeats * len(data.y)))

            # Of clusters that score alike, the one whose best gene has the larger F stays.
            places = np.lexsort((members[bounds[:-1]], -correct)).argsort()
            stays = places[clusters] < n_kept
            genes, values, lengths = genes[stays], values[stays], lengths[stays]

    def _cluster(self, units: Floats, n_clusters: int, rng: np.random.Generator) -> Ints:
        runs = [k_means(units, rng.permutation(len(units))[:n_clusters]) for _ in range(self.restarts)]
        return min(runs, key=lambda run: round(run[1], 9))[0]


def _held_out(deals: Ints) -> Bools:
    """A row for each split, from a row of folds for each repeat."""
    return (deals[:, None] == np.arange(deals.max() + 1)[:, None]).reshape(-1, deals.shape[1])
