"""The lasso's solutions under a falling penalty.

They are found on a working set of promising genes. One product with the whole matrix then checks several of
them at once: a solution stands if no gene outside the set is pulled harder than the penalty holds it back.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.gather import centred_genes
from genesift.kernels.lasso_descent import descend

_PENALTY_SHARES = np.geomspace(1, 0.01, 100)[1:]  # glmnet's, for more genes than samples
_STEPS_PER_CHECK = 8
_RECRUITS = 40


class Solution(NamedTuple):
    penalty: float
    genes: Ints  # those with weight, heaviest first
    weights: Floats  # (genes, rows)
    pulls: Floats  # for every gene, the length of the likelihood's slope


class Likelihood(NamedTuple):
    residuals: Floats  # (rows, samples), over their number, with no gene
    intercepts: Floats  # with no gene
    descend: Callable[[Floats, float, float, Floats], Floats]  # as the kernel of that name, less its targets
    penalty_shares: Floats


def logistic(y: Ints) -> Likelihood:
    n_classes = y.max() + 1
    targets = (y == np.arange(1 if n_classes == 2 else 0, n_classes)[:, None]).astype(float)
    shares = targets.mean(axis=1)
    return Likelihood(
        (targets - shares[:, None]) / len(y),
        np.log(shares / (1 - shares)) if n_classes == 2 else np.log(shares) - np.log(shares).mean(),
        lambda genes, *others: descend(genes, targets, *others),
        _PENALTY_SHARES,
    )


def lasso_path(X: Floats, likelihood: Likelihood, l1_ratio: float, n_wanted: int) -> Iterator[Solution]:
    """Ends with the first solution that has `n_wanted` genes, or at a hundredth of the first penalty."""
    (pulls,) = _pulls(likelihood.residuals[None], X)
    penalties = pulls.max() / l1_ratio * likelihood.penalty_shares
    if not penalties[0]:
        return

    # The intercept is the weight of a constant gene, scaled like the others so that one tolerance suits all.
    unit = X[:, pulls.argmax()].std()
    working, genes = np.empty(0, dtype=np.int64), np.full((1, len(X)), unit)
    recent = np.tile(likelihood.intercepts / unit, (2, 1, 1))  # the weights of the last two solutions
    is_outside = np.ones(len(pulls), dtype=bool)
    while len(penalties):
        recruits = _strongest_outside(pulls, working)
        working, genes = np.append(working, recruits), np.vstack([genes, centred_genes(X, recruits)])
        recent = np.concatenate([recent, np.zeros((2, len(recruits), recent.shape[2]))], axis=1)
        trials, residuals = _solve_in_turn(
            genes, likelihood, penalties[:_STEPS_PER_CHECK], l1_ratio, recent, n_wanted
        )
        trial_pulls = _pulls(residuals, X)
        is_outside[recruits] = False
        outside_pulls = (trial_pulls * is_outside).max(axis=1)
        lengths = np.einsum("tij,tij->ti", trials[2:, 1:], trials[2:, 1:])
        orders, n_used = np.argsort(-lengths, kind="stable"), np.count_nonzero(lengths, axis=1).tolist()
        for step, pulls in enumerate(trial_pulls):
            if outside_pulls[step] > l1_ratio * penalties[0]:
                break
            used = orders[step, : n_used[step]]
            yield Solution(penalties[0], working[used], trials[step + 2, 1:].take(used, axis=0), pulls)
            if len(used) >= n_wanted:
                return
            recent, penalties = trials[step + 1 : step + 3], penalties[1:]


def _solve_in_turn(
    genes: Floats, likelihood: Likelihood, penalties: Floats, l1_ratio: float, recent: Floats, n_wanted: int
) -> tuple[Floats, Floats]:
    """The `recent` weights and then each penalty's, and its residuals.

    A search starts on the line through the last two solutions.
    """
    trials, residuals = np.zeros((len(penalties) + 2, *recent.shape[1:])), []
    trials[:2] = recent
    for step, penalty in enumerate(penalties.tolist()):
        before, last, weights = trials[step], trials[step + 1], trials[step + 2]
        np.subtract(last + last, before, out=weights, where=last != 0)
        residuals.append(likelihood.descend(genes, penalty, float(l1_ratio), weights))
        if np.count_nonzero(weights) >= n_wanted and np.count_nonzero(weights[1:].any(axis=1)) >= n_wanted:
            break
    return trials[: len(residuals) + 2], np.array(residuals)


def _pulls(residuals: Floats, X: Floats) -> Floats:
    """From (solutions, rows, samples) to (solutions, genes). Centring the residuals stands in for centring X."""
    centred = residuals - residuals.mean(axis=2, keepdims=True)
    slopes = (centred.reshape(-1, len(X)) @ X).reshape(*residuals.shape[:2], -1)
    if slopes.shape[1] == 1:
        return np.abs(slopes[:, 0])
    return np.sqrt(np.einsum("ijk,ijk->ik", slopes, slopes))


def _strongest_outside(pulls: Floats, working: Ints) -> Ints:
    weakness = -pulls
    weakness[working] = np.inf
    count = min(_RECRUITS, len(pulls) - len(working))
    strongest = np.sort(np.argpartition(weakness, count - 1)[:count])
    return strongest[np.argsort(weakness[strongest], kind="stable")]
