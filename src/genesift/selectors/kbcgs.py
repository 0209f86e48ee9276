"""Kernel-based clustering for gene selection, with one RBF kernel or two (Liu et al. 2018)."""

from abc import abstractmethod
from itertools import product
from typing import ClassVar

import numpy as np

from genesift.arrays import Ints
from genesift.checks import require
from genesift.kernels.kernel_clustering import simplex_weights
from genesift.selectors.base import GeneSelector
from genesift.selectors.rbf_mixture import Mixture, choose_mixture, distances_under
from genesift.selectors.training_set import TrainingSet

# Smallest first, so that a tie goes to the kernel that outliers fool least.
_GAMMAS = (0.001, 0.01, 0.1, 1.0)
_SHARES = (0.9, 0.5)


class _KernelClustering(GeneSelector):
    """Ranks genes by how near their z-scores lie to their class means, as an RBF kernel measures it."""

    _alpha: ClassVar[float]
    _gammas: ClassVar[tuple[str, ...]]  # the parameters' names

    @abstractmethod
    def _choose_kernel(self, data: TrainingSet) -> Mixture: ...

    def _check_parameters(self) -> None:
        for name in self._gammas:
            value = getattr(self, name)
            require(value is None or 0 < value < np.inf, self, name, "positive or None")

    def _rank(self, data: TrainingSet) -> Ints:
        (distances,) = distances_under([self._choose_kernel(data)], data)
        order = data.best_first(-distances)
        weights = np.empty(data.n_genes)
        weights[order], self.n_iter_ = simplex_weights(distances[order], self._alpha)
        self.weights_ = data.per_column(weights)
        return order


class KBCGS(_KernelClustering):
    """Ranks genes by how near they lie to their class means, as one RBF kernel measures it.

    Parameters
    ----------
    gamma : float or None, default=None
        The kernel's sharpness, on z-scores. If None, inner cross-validation chooses it.

    Attributes
    ----------
    weights_ : ndarray of shape (n_genes,)
        The genes' weights, which sum to 1.
    n_iter_ : int
        The rounds taken to find the weights.
    gamma_ : float
        The value used.

    References
    ----------
    - Liu et al. (2018). Feature selection of gene expression data for cancer classification using double
      RBF-kernels. BMC Bioinformatics 19, 396.
    """

    _alpha, _gammas = 0.05, ("gamma",)

    def __init__(self, n_features_to_select: int | None = 50, gamma: float | None = None) -> None:
        super().__init__(n_features_to_select)
        self.gamma = gamma

    def _choose_kernel(self, data: TrainingSet) -> Mixture:
        mixture = choose_mixture(
            [Mixture(gamma, gamma, 1.0) for gamma in _options(self.gamma, _GAMMAS)], data
        )
        self.gamma_ = mixture.gamma1
        return mixture


class DKBCGS(_KernelClustering):
    """Ranks genes by how near they lie to their class means, as a mixture of two RBF kernels measures it.

    The kernel is `c * rbf(gamma1) + (1 - c) * rbf(gamma2)`. Inner cross-validation chooses what is None.

    Parameters
    ----------
    gamma1 : float or None, default=None
        The first kernel's sharpness, on z-scores.
    gamma2 : float or None, default=None
        The second kernel's sharpness.
    c : float or None, default=None
        The first kernel's share.

    Attributes
    ----------
    weights_ : ndarray of shape (n_genes,)
        The genes' weights, which sum to 1.
    n_iter_ : int
        The rounds taken to find the weights.
    gamma1_, gamma2_, c_ : float
        The values used.

    References
    ----------
    - Liu et al. (2018). Feature selection of gene expression data for cancer classification using double
      RBF-kernels. BMC Bioinformatics 19, 396.
    """

    _alpha, _gammas = 1.0, ("gamma1", "gamma2")

    def __init__(
        self,
        n_features_to_select: int | None = 50,
        gamma1: float | None = None,
        gamma2: float | None = None,
        c: float | None = None,
    ) -> None:
        super().__init__(n_features_to_select)
        self.gamma1 = gamma1
        self.gamma2 = gamma2
        self.c = c

    def _check_parameters(self) -> None:
        super()._check_parameters()
        require(self.c is None or 0 <= self.c <= 1, self, "c", "between 0 and 1, or None")

    def _choose_kernel(self, data: TrainingSet) -> Mixture:
        grid = product(
            _options(self.gamma1, _GAMMAS), _options(self.gamma2, _GAMMAS), _options(self.c, _SHARES)
        )
        mixtures = [Mixture(*point) for point in grid]
        if self.gamma1 is None and self.gamma2 is None:
            mixtures = [mixture for mixture in mixtures if mixture.gamma1 < mixture.gamma2]
        mixture = choose_mixture(mixtures, data)
        self.gamma1_, self.gamma2_, self.c_ = mixture
        return mixture


def _options(given: float | None, grid: tuple[float, ...]) -> tuple[float, ...]:
    return grid if given is None else (given,)
