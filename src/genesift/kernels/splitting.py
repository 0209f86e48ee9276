"""Solves many SVMs on the same genes at once, to a tolerance, by Douglas-Rachford splitting in single precision.

The problem is that of `svm.py`. Each sample has a state s in each machine, and a round is

    o = argmin loss(o) + pace (o - s)²                    one small step for each sample,
    f = argmin w.w + pace |2 o - s - f|², f = X w + b     one ridge regression, which all machines share,
    s += relaxation (f - o).

At the optimum f = o, and pace (o - s) is each sample's share of w. Any pace leads there, but not equally fast.
"""

from typing import NamedTuple

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.inner import inner
from genesift.kernels.lanes import aligned
from genesift.kernels.regressions import factorise, mean_square, regress, write_negated_weights

LARGEST_COST = 1e12
"""For genes of unit spread. Single precision holds it, and its inverse, with room to spare."""

_RELAXATION = np.float32(1.8)
_FIRST_PACE = 4.0  # over a sample's mean square
_FAR_OFF, _FIRST_TRIES = 3.0, 3  # the most that the pace changes at once, and how often a first one may
_HIGHEST_PACE = 1.5  # times the mean cost, which is the best pace where every sample is within its margin
_NOTHING = 1e-12

_STATES, _OUTPUTS, _RESIDUALS = range(3)


class Effort(NamedTuple):
    tolerance: float  # the rounds end once |f - o| is within this share of both |o - s| and |o|
    most_rounds: int
    balance: float  # |o - s| / |o| at the pace that is sought; a lower one suits more rounds


@inner()
def split(
    axes: Floats,
    products: Floats,
    is_dual: bool,
    costs: Floats,
    effort: Effort,
    pace: float,
    guesses: Floats,
    weights: Floats,
) -> float:
    """Write each machine's w, up to a common factor, into a row of `weights`. Returns a better pace.

    `axes` and `products` are as in `regressions.py`, and `costs` is (2, samples, machines), `padded` with
    zeros. `guesses` is (samples, kinds), where a kind is a run of machines that are much alike. They start from
    it, and leave their median s in it. At first it and `pace` are zero.
    """
    _, n_samples, width = costs.shape
    n_machines, n_alike = len(weights), len(weights) // guesses.shape[1]
    work = aligned(3, n_samples, width)
    by_gene = aligned(1, len(axes), width)[0]
    factor = np.empty((len(products), len(products)), dtype=np.float32)
    highest, n_tries = _HIGHEST_PACE * _mean_cost(costs), 1 if pace else _FIRST_TRIES
    pace = pace or _FIRST_PACE * n_samples / (mean_square(products) * len(products))
    for _ in range(n_tries):
        pace = min(pace, highest)
        ridge = factorise(products, is_dual, 1 / pace, factor)
        _begin(guesses, n_alike, work)
        shares = sizes = 0.0
        for _ in range(effort.most_rounds):
            _advance(costs, np.float32(1 / pace), work)
            regress(factor, ridge, is_dual, axes, work[_RESIDUALS], by_gene)
            gaps, shares, sizes = _squares(work, n_samples * n_machines)
            if gaps <= effort.tolerance**2 * min(shares, sizes):
                break
        _write_medians(work[_STATES], n_alike, guesses)
        change = np.sqrt(shares / sizes) / effort.balance
        pace *= min(max(change, 1 / _FAR_OFF), _FAR_OFF)
        if change < _FAR_OFF or pace > highest:
            break
    if is_dual:
        write_negated_weights(axes, work[_RESIDUALS], by_gene)
    sign = np.float32(-1 if is_dual else 1)
    for machine in range(n_machines):
        for j in range(len(axes) - 1):
            weights[machine, j] = sign * by_gene[j + 1, machine]
    return pace


@inner()
def _mean_cost(costs: Floats) -> float:
    total = 0.0
    for i in range(costs.shape[1]):
        total += costs[0, i, 0] + costs[1, i, 0]
    return total / costs.shape[1]


@inner()
def _begin(guesses: Floats, n_alike: int, work: Floats) -> None:
    work[:] = 0.0
    for i in range(len(guesses)):
        for kind in range(guesses.shape[1]):
            for machine in range(np.uint64(kind * n_alike), np.uint64((kind + 1) * n_alike)):
                work[_STATES, i, machine] = work[_OUTPUTS, i, machine] = guesses[i, kind]


@inner(fastmath={"contract"})
def _advance(costs: Floats, slowness: np.float32, work: Floats) -> None:
    """Move the states on and find their outputs. The residuals 2 o - s - f give way to the next 2 o - s."""
    zero, one = np.float32(0), np.float32(1)
    negatives, positives = costs[0].ravel(), costs[1].ravel()
    states, outputs, residuals = work[_STATES].ravel(), work[_OUTPUTS].ravel(), work[_RESIDUALS].ravel()
    for i in range(len(states)):
        state = states[i] + _RELAXATION * (outputs[i] - states[i] - residuals[i])
        negative, positive = negatives[i] * slowness, positives[i] * slowness
        below = zero if state + positive + positive < -one else negative
        above = zero if state - negative - negative > one else positive
        output = (state + above - below) / (one + above + below)
        states[i], outputs[i], residuals[i] = state, output, output + output - state


@inner(fastmath={"contract", "reassoc"})
def _squares(work: Floats, n_outputs: int) -> tuple[float, float, float]:
    """Of f - o, of o - s, and of o about its mean, which is far from zero where there are many classes."""
    states, outputs, residuals = work[_STATES].ravel(), work[_OUTPUTS].ravel(), work[_RESIDUALS].ravel()
    gaps = shares = sizes = total = np.float32(0)
    for i in range(len(states)):
        share = outputs[i] - states[i]
        gap = share - residuals[i]
        gaps, shares, sizes = gaps + gap * gap, shares + share * share, sizes + outputs[i] * outputs[i]
        total += outputs[i]
    spread = float(sizes) - float(total) ** 2 / n_outputs
    return float(gaps), float(shares) + _NOTHING, max(spread, _NOTHING)


@inner()
def _write_medians(states: Floats, n_alike: int, guesses: Floats) -> None:
    """Not the means, since a machine that strains after a wrong label would mislead the next ones."""
    rising = np.empty((n_alike, len(states)), dtype=np.float32)
    for kind in range(guesses.shape[1]):
        for variant in range(n_alike):  # an insertion sort for all samples at once
            for i in range(len(states)):
                rising[variant, i] = states[i, kind * n_alike + variant]
            for place in range(variant, 0, -1):
                low, high = rising[place - 1], rising[place]
                for i in range(len(states)):
                    low[i], high[i] = min(low[i], high[i]), max(low[i], high[i])
        for i in range(len(states)):
            guesses[i, kind] = (rising[(n_alike - 1) // 2, i] + rising[n_alike // 2, i]) / 2
