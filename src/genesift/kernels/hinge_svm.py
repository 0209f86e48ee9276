"""The 1-norm SVM on a given kernel matrix, by sequential minimal optimisation (Fan, Chen and Lin 2005).

It is `SVC`'s machine. A grid search fits it a million times on a few dozen samples, where `SVC` would spend
nearly all of its time on checking its input.
"""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.inner import inner
from genesift.kernels.jit import kernel

_TOLERANCE = 1e-3  # as in SVC
_MOST_STEPS = 1_000_000
_FLATTEST = 1e-12  # a pair's least curvature; copies have none
_FAR = 1e100  # rules out a share that is at its limit


@kernel()
def pairwise_scores(gram: Floats, y: Ints, n_classes: int, penalties: Floats) -> Floats:
    """The test samples' scores as (penalties, samples, classes), from a machine for each pair of classes.

    `gram` has the training samples first, which `y` labels. `penalties` are rising values of C. A score is
    the class's votes and, to settle ties, under a third of a vote for its summed outputs.
    """
    n_train, n_test = len(y), len(gram) - len(y)
    votes = np.zeros((len(penalties), n_test, n_classes))
    margins = np.zeros_like(votes)
    for second in range(n_classes):
        for first in range(second):
            members = np.flatnonzero((y == first) | (y == second))
            signs, shares = 2.0 * (y[members] == second) - 1, np.zeros(len(members))
            own, residuals = _among(gram, members), signs.copy()
            for place, C in enumerate(penalties):  # each starts from the last one's solution
                bias = _optimise(own, signs * C, shares, residuals)
                for sample in range(n_test):
                    output = bias
                    for k, member in enumerate(members):
                        output += shares[k] * gram[n_train + sample, member]
                    votes[place, sample, second if output > 0 else first] += 1
                    margins[place, sample, second] += output
                    margins[place, sample, first] -= output
    return votes + margins / (3 * (np.abs(margins) + 1))


@inner()
def _among(gram: Floats, members: Ints) -> Floats:
    own = np.empty((len(members), len(members)))
    for row, i in enumerate(members):
        for column, j in enumerate(members):
            own[row, column] = gram[i, j]
    return own


@inner(fastmath=True)
def _optimise(gram: Floats, limits: Floats, shares: Floats, residuals: Floats) -> float:
    """Move each sample's share of w, between zero and its limit, to the optimum. Returns the bias.

    `residuals` are the labels, as -1 and 1, less the outputs without a bias. Each step raises the share that
    most wants to rise, and lowers the one that gains most with it.
    """
    lows, highs, diagonal = np.minimum(limits, 0.0), np.maximum(limits, 0.0), np.diag(gram)
    merits = np.empty(len(shares))
    for _ in range(_MOST_STEPS):
        for i in range(len(shares)):
            merits[i] = residuals[i] - _FAR * (shares[i] >= highs[i])
        rising = _largest(merits)
        highest, row, lowest = merits[rising], gram[rising], _FAR
        for i in range(len(shares)):
            residual = residuals[i] + _FAR * (shares[i] <= lows[i])
            lowest, gap = min(lowest, residual), max(highest - residual, 0.0)
            merits[i] = gap * gap / max(row[rising] + diagonal[i] - 2 * row[i], _FLATTEST)
        if highest - lowest < _TOLERANCE:
            return (highest + lowest) / 2

        falling = _largest(merits)
        room = min(highs[rising] - shares[rising], shares[falling] - lows[falling])
        step, other = min(merits[falling] / (highest - residuals[falling]), room), gram[falling]
        shares[rising] += step
        shares[falling] -= step
        for i in range(len(shares)):
            residuals[i] -= step * (row[i] - other[i])
    raise ArithmeticError("The SVM did not converge.")


@inner(fastmath=True)
def _largest(values: Floats) -> int:
    """Two loops that run on vectors are quicker than `argmax`, whose branch is hard to predict."""
    top, place = values[0], 0
    for i in range(len(values)):
        top = max(top, values[i])
    for i in range(len(values)):
        place = max(place, i * (values[i] == top))
    return place
