"""95% intervals for an accuracy.

They are taken on the angle arcsin(sqrt(accuracy)), whose variance is 1 / 4n whatever the accuracy is.
"""

import numpy as np

from genesift.arrays import Floats

# Independent predictions would need 0.98 on both sides. Out-of-fold ones share their training samples, and err
# upwards more often. These are set by simulation: see benchmarks/calibration.py.
_BELOW, _ABOVE = 1.6, 1.2
EVEN_REACH = 2 * _BELOW  # the same in standard errors

Z_95 = 1.96  # standard errors to either side of an estimate from independent samples

# The angle's deviation between cohorts where too few are there to show it, and how many cohorts that guess is worth.
_USUAL_SPREAD, _ASSUMED_COHORTS = 0.1, 2

Interval = tuple[float, float]


def cross_validated_interval(accuracy: float, n: float, further: float = 0.0) -> Interval:
    """sin²(angle ∓ √(c² / n + further²)), for `n` independent samples. `further` is other doubt, in angle."""
    return _round(accuracy, np.hypot(_BELOW / np.sqrt(n), further), np.hypot(_ABOVE / np.sqrt(n), further))


def even_interval(share: float, n: float) -> Interval:
    """The same for a concordance or R², whose cross-validation errs downwards as far as upwards."""
    return _round(share, _BELOW / np.sqrt(n), _BELOW / np.sqrt(n))


def cross_validated_z(accuracy: float, chance: float, n: float) -> float:
    """How many standard errors it lies above chance, such that 1.96 is where that interval ends at chance."""
    return float(Z_95 * (_angle(np.array(accuracy)) - _angle(np.array(chance))) * np.sqrt(n) / _BELOW)


def independent_interval(accuracy: float, n: float) -> Interval:
    """Wilson's, for a model fixed before it met these samples: all p with |accuracy - p| ≤ z √(p (1 - p) / n)."""
    pull = Z_95**2 / n
    centre = (accuracy + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * max(accuracy * (1 - accuracy), 0) + pull**2 / 4) / (1 + pull)
    return float(max(centre - margin, 0)), float(min(centre + margin, 1))


def across_cohorts(accuracies: Floats, sizes: Floats) -> tuple[Interval, Interval]:
    """For the mean over all cohorts like these, and for any single one of them.

    The angles' variance between K cohorts, less the mean of 1 / 4nₖ, is drawn towards the usual one to give τ². The
    further doubt is t τ √(1 / K) for the mean, and t τ √(1 + 1 / K) for one more cohort.
    """
    count, mean = len(accuracies), float(accuracies.mean())
    seen = max(_angle(accuracies).var(ddof=1) - np.mean(1 / (4 * sizes)), 0)
    variance = ((count - 1) * seen + _ASSUMED_COHORTS * _USUAL_SPREAD**2) / (count - 1 + _ASSUMED_COHORTS)
    reach, n = student_t(count - 1 + _ASSUMED_COHORTS) * np.sqrt(variance), count**2 / (1 / sizes).sum()
    of_mean, of_one = (
        cross_validated_interval(mean, n, reach * np.sqrt(share)) for share in (1 / count, 1 + 1 / count)
    )
    return of_mean, of_one


def samples_behind_auc(auc: float, n: float) -> float:
    """How many right or wrong calls are as precise as the AUC A of n samples, by Newcombe's variance (2006)."""
    return n / (2 * (1 - auc) / (2 - auc) + 2 * auc / (1 + auc))


def student_t(freedom: float) -> float:
    """The 97.5% point, within 2% from 2 degrees of freedom on. SciPy's would cost a job a quarter of a second."""
    return Z_95 + 2.37 / freedom + 2.8 / freedom**2 + 3.4 / freedom**3


def _round(accuracy: float, below: float, above: float) -> Interval:
    low, high = np.sin(np.clip(_angle(np.array(accuracy)) + np.array([-below, above]), 0, np.pi / 2)) ** 2
    return float(low), float(high)


def _angle(accuracy: Floats) -> Floats:
    return np.arcsin(np.sqrt(accuracy.clip(0, 1)))
