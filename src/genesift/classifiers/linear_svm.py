"""The linear SVM with a 2-norm soft margin."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.checks import class_weights, require
from genesift.classifiers.base import LinearClassifier
from genesift.kernels.scout import Scout, is_worth_scouting
from genesift.kernels.svm import STIFFEST, one_vs_rest_costs, solve

_GENES_PER_BLOCK = 2048
_FIRST_STIFFNESS = 1e6
_NO_SLACK = 1e-8


class LinearSVM(LinearClassifier):
    """Minimises `w.w + C * sum(slack^2)` exactly, with an unpenalised bias; one-vs-rest for more classes.

    `predict_proba` reads twice the score as log odds. It orders the samples well, but is not calibrated.

    Parameters
    ----------
    C : float, default=1.0
        The SVM's cost of slack. A larger one fits the training samples more closely.
    class_weight : None, "balanced" or dict, default=None
        A weight for each class, by its label. "balanced" makes every class count alike.

    References
    ----------
    - Cristianini and Shawe-Taylor (2000). An Introduction to Support Vector Machines. Cambridge University
      Press.
    """

    _log_odds_per_score = 2.0  # squared slack aims the score at 2p - 1, which is half the log odds near zero

    def __init__(self, C: float = 1.0, class_weight: str | Mapping[Any, float] | None = None) -> None:
        self.C = C
        self.class_weight = class_weight

    def _solve(self, X: Floats, y: Ints) -> tuple[Floats, Floats]:
        require(0 < self.C < np.inf, self, "C", "positive")
        costs = one_vs_rest_costs(y, self.C * class_weights(self, y)[y])
        means = X.mean(axis=0)
        is_gram = X.shape[1] >= len(X)
        matrix = _centred_gram(X, means) if is_gram else np.subtract(X.T, means[:, None], order="C")
        spread = matrix.trace() if is_gram else np.vdot(matrix, matrix)

        if costs.max() * spread > STIFFEST:
            weights, biases = _solve_on_principal_axes(X - means, costs)
        else:
            guesses: Floats = np.zeros((len(costs), len(X)))
            if is_worth_scouting(X.shape[1], len(X), len(X)):
                names = np.arange(len(matrix))
                guesses = Scout(matrix, names, len(costs)).guess(names, costs[:, 0])
            weights, biases, _ = solve(matrix, is_gram, costs, guesses, True, np.inf)
            if is_gram:
                weights = weights @ X
        return weights, biases - weights @ means


def _centred_gram(X: Floats, means: Floats) -> Floats:
    """Centring first keeps large offsets from swamping the differences; blocks avoid a copy of X."""
    gram = np.zeros((len(X), len(X)))
    for start in range(0, X.shape[1], _GENES_PER_BLOCK):
        genes = slice(start, start + _GENES_PER_BLOCK)
        block = X[:, genes] - means[genes]
        gram += block @ block.T
    return gram


def _solve_on_principal_axes(centred: Floats, costs: Floats) -> tuple[Floats, Floats]:
    """The slower way for huge values or a huge C, where products of the genes lose the small ones.

    C rises in stages, and stops early once the slacks vanish: no larger C moves a hard margin.
    """
    scores, lengths, axes = np.linalg.svd(centred, full_matrices=False)
    rank = np.count_nonzero(lengths > 1e-13 * lengths[0])
    rotated = np.ascontiguousarray((scores[:, :rank] * lengths[:rank]).T)
    weights, biases = np.empty((len(costs), rank)), np.empty(len(costs))
    stiffness = costs.max() * lengths[0] ** 2
    shares = 10.0 ** -np.arange(np.log10(stiffness / _FIRST_STIFFNESS))[::-1]
    for machine, own_costs in enumerate(costs[:, None]):
        signs, guess = np.where(own_costs[0, 0, 1] > 0, 1, -1), np.zeros((1, len(centred)))
        for share in shares:
            w, bias, outputs = solve(rotated, False, share * own_costs, guess, True, np.inf)
            slacks = 1 - signs * outputs
            if np.median(slacks[slacks > -1e-12]) < _NO_SLACK:
                break
        weights[machine], biases[machine] = w[0], bias[0]
    return weights @ axes[:rank], biases
