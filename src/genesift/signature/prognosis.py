"""What is reported of survival beyond the concordance. Risk groups part at the training samples' mean score, zero."""

import math

import numpy as np

from genesift.arrays import Floats
from genesift.model.forecast import Risk
from genesift.signature.held_out import HeldOut
from genesift.signature.summary import AtHorizon, Ranged, SurvivalMeasures
from genesift.targets.cox import Curve, RiskSets
from genesift.targets.interval import (
    EVEN_REACH,
    Z_95,
    independent_interval,
    samples_behind_auc,
    student_t,
)
from genesift.targets.survival import Survival, as_survival

_MOST_VERSIONS = 12  # more hardly move their mean
_EVENTS_PER_BAND, _MOST_BANDS = 12, 5  # of predicted risk, for calibration
_STEADYING = 0.01  # a ridge, so that a faultless score has a finite hazard ratio


def survival_measures(held_out: HeldOut, forecast: Risk, is_fixed: bool = False) -> SurvivalMeasures:
    """Only for a model that `is_fixed` is there a p-value: cross-validated scores make Wald's test reject too often."""
    target, versions = as_survival(held_out.compared), held_out.scores[:_MOST_VERSIONS, :, 0]
    log_ratio, error = np.mean([log_hazard_ratio(target, scores) for scores in versions], axis=0).tolist()
    error /= math.sqrt(held_out.independence)
    reach = error * (Z_95 if is_fixed else EVEN_REACH)
    if len(parts := held_out.scored_cohorts) > 1:
        own = [log_hazard_ratio(as_survival(part.compared), part.scores[0, :, 0])[0] for part in parts]
        reach = max(reach, student_t(len(own) + 1) * np.std(own, ddof=1) / np.sqrt(len(own)))
    predicted, is_high = forecast.columns(versions[0])["survival"], versions[0] > 0
    n_bands = int(
        np.clip((target.event & (target.time <= target.horizon)).sum() // _EVENTS_PER_BAND, 2, _MOST_BANDS)
    )
    bands = predicted.argsort(kind="stable").argsort() * n_bands // len(predicted)
    return SurvivalMeasures(
        n_events=int(target.event.sum()),
        horizon=target.horizon,
        auc=_auc(held_out, versions, is_fixed),
        hazard_ratio=Ranged(*np.exp(log_ratio + np.array([0, -reach, reach])).tolist()),
        risk_groups={
            name: _at_horizon(target, predicted, members)
            for name, members in (("low", ~is_high), ("high", is_high))
            if members.any()
        },
        calibration=[_at_horizon(target, predicted, bands == band) for band in np.unique(bands)],
        hazard_ratio_p_value=math.erfc(abs(log_ratio) / error / math.sqrt(2)) if is_fixed else None,
    )


def log_hazard_ratio(target: Survival, scores: Floats) -> tuple[float, float]:
    """For one standard deviation of the score, in a Cox model within the strata; and its standard error."""
    fit = RiskSets.of(target.time, target.event, target.strata).fit(
        scores[:, None] / (scores.std() or 1), _STEADYING
    )
    return float(fit.coefficients[0]), float(np.sqrt(fit.covariance[0, 0]))


def _auc(held_out: HeldOut, versions: Floats, is_fixed: bool) -> Ranged:
    """The chance that one with an event by the horizon scores above one who passed it, in the same stratum.

    An event at t weighs 1 / G(t-), where G is the chance of not having been censored (Uno et al. 2007).
    """
    target = as_survival(held_out.compared)
    strata = np.zeros(len(target.time), int) if target.strata is None else target.strata
    wins = pairs = n = 0.0
    for members in (np.flatnonzero(strata == stratum) for stratum in np.unique(strata)):
        time, event, scores = target.time[members], target.event[members], versions[:, members]
        cases, controls = (
            event & (time <= target.horizon),
            (time > target.horizon) | (~event & (time == target.horizon)),
        )
        if cases.any() and controls.any():
            weights = 1 / Curve.of(time, ~event).at(np.nextafter(time[cases], -np.inf))
            for own, others in zip(scores[:, cases], np.sort(scores[:, controls]), strict=True):
                wins += (
                    weights @ (others.searchsorted(own) + others.searchsorted(own, "right")) / 2 / len(scores)
                )
            pairs, n = pairs + weights.sum() * controls.sum(), n + 4 / (1 / cases.sum() + 1 / controls.sum())
    if not pairs:
        return Ranged(np.nan, np.nan, np.nan)
    auc = float(wins / pairs)
    return Ranged(auc, *target.interval(auc, samples_behind_auc(auc, n * held_out.independence), is_fixed))


def _at_horizon(target: Survival, predicted: Floats, members: np.ndarray) -> AtHorizon:
    """Kaplan and Meier's S, with Wilson's interval for the S (1 - S) / var S samples, by Greenwood's formula."""
    curve, n = Curve.of(target.time[members], target.event[members]), int(members.sum())
    observed = float(curve.at(target.horizon))
    variance = np.append(0, curve.variance)[curve.times.searchsorted(target.horizon, "right")]
    followed = np.count_nonzero(members & (target.event | (target.time >= target.horizon)))
    size = (1 - observed) / (observed * float(variance)) if 0 < observed < 1 else max(int(followed), 1)
    is_known = curve.times[-1] >= target.horizon or observed == 0
    figures = (
        Ranged(observed, *independent_interval(observed, size))
        if is_known
        else Ranged(np.nan, np.nan, np.nan)
    )
    return AtHorizon(n, int(target.event[members].sum()), float(predicted[members].mean()), figures)
