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

    It starts from the `n_genes` best genes by t-test in `n_clusters` clusters, and drops the share
    `reduction` of the clusters (or that many, if whole) until `final_clusters` are left. K-means keeps the
    best of `restarts` runs. A cluster's score is a linear SVM's accuracy in `repeats` x `folds` splits.

    After `fit`, `levels_` holds every `Level`, first to last. With `report_levels`, a study evaluates each.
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
        # Genes outside the starting set have reached no level, and follow by their t-test.
        n_levels, scores = np.zeros(data.n_genes), t_test_scores(data).copy()
        by_f = data.best_first()
        starters = by_f[np.isin(by_f, data.best_first(scores)[: self.n_genes])]
        self.levels_ = []
        for level in self._levels(data, starters):
            n_levels[level.genes] += 1
            scores[level.genes] = level.scores[level.clusters]
            self.levels_.append(replace(level, genes=data.columns[level.genes]))
        return data.best_first(n_levels, scores)

    def _levels(self, data: TrainingSet, genes: Ints) -> Iterator[Level]:
        rng = np.random.default_rng(self.random_state)
        values, costs = centred_genes(data.X, genes), one_vs_rest_costs(data.y, self.C)
        units = values / np.linalg.norm(values, axis=1, keepdims=True)
        deals = fold_assignments(data.y, data.groups, self.folds, rng)
        first = min(self.n_clusters, len(genes))
        counts = shrinking_sizes(first, min(self.final_clusters, first), self.reduction).tolist()

        for n_clusters, n_kept in zip(counts, [*counts[1:], 0], strict=True):
            runs = [k_means(units, rng.permutation(len(genes))[:n_clusters]) for _ in range(self.restarts)]
            clusters, _ = min(runs, key=lambda run: round(run[1], 9))
            members = np.argsort(clusters, kind="stable")
            bounds = np.searchsorted(clusters[members], np.arange(n_clusters + 1))
            held_out = _held_out(np.array(list(islice(deals, self.repeats))))
            correct = count_correct(values[members], bounds, data.y, costs * ~held_out[:, None], held_out)
            yield Level(n_clusters, genes, clusters, correct / (self.repeats * len(data.y)))

            # Of clusters that score alike, the one whose best gene has the larger F stays.
            places = np.lexsort((members[bounds[:-1]], -correct)).argsort()
            stays = places[clusters] < n_kept
            genes, values, units = genes[stays], values[stays], units[stays]


def _held_out(deals: Ints) -> Bools:
    """A row for each split, from a row of folds for each repeat."""
    return (deals[:, None] == np.arange(deals.max() + 1)[:, None]).reshape(-1, deals.shape[1])
