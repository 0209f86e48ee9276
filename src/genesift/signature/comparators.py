"""Does the panel add anything? It meets its rivals on the same held-out samples, and on each validation cohort."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.data.source import Source
from genesift.errors import InputError
from genesift.evaluation.cross_validated import CrossValidated
from genesift.evaluation.fold import Fold
from genesift.model.prediction import log_warnings
from genesift.published.matching import LEAST_SHARE, TOO_FEW_GENES
from genesift.settings import Study
from genesift.signature.difference import Difference
from genesift.signature.estimate import Estimate
from genesift.signature.held_out import HeldOut
from genesift.signature.known import known_signatures
from genesift.signature.rivals import (
    Covariates,
    CovariatesAndPanel,
    KnownSignature,
    RandomGenes,
    Rival,
    SingleGene,
)
from genesift.signature.summary import (
    COMBINED,
    COVARIATES,
    CROSS_VALIDATION,
    RANDOM_GENES,
    SINGLE_GENE,
    Standing,
)
from genesift.signature.validation_cohort import ValidationCohort
from genesift.targets.class_measures import auc_shares
from genesift.targets.interval import Z_95
from genesift.targets.survival import Survival

logger = logging.getLogger(__name__)

SHARED_TRAINING = 2.6  # standard errors to either side
_AUC_SWAY = 2  # each pair of samples is shared between its two, so a sample sways the AUC by twice its share
_DIFFERENCE, _GAIN = ("difference", "ci_low", "ci_high"), ("gain", "gain_ci_low", "gain_ci_high")
_AUC, _AUC_GAIN = ([f"auc_{name}" for name in names] for names in (_DIFFERENCE, _GAIN))
_LAST = ("cohort", "adapted", "genes", "verdict")


def rivals_of(
    dataset: Dataset, cv: CrossValidated, source: Source, study: Study, estimate: Estimate
) -> list[Rival]:
    rivals: list[Rival] = [single := SingleGene(SINGLE_GENE, dataset)]
    size = len(cv.panel(estimate.pipeline).genes)
    if random := [p for p in cv.pipelines if (p.selector, *p[2:]) == ("random", *estimate.pipeline[2:])]:
        rivals.append(RandomGenes(dataset, cv, min(random, key=lambda p: abs(cv.mean_size(*p[:2]) - size))))
    if columns := source.covariates:
        rivals += [
            Covariates(columns, dataset),
            CovariatesAndPanel(columns, dataset, study, estimate.pipeline),
        ]
    known, findings = known_signatures(source, dataset)
    log_warnings(findings)
    return rivals + [
        KnownSignature(own.signature.name, dataset, own, elsewhere=single.elsewhere) for own in known
    ]


def comparators_table(
    rivals: Sequence[Rival],
    folds: Sequence[Fold],
    cv: CrossValidated,
    panel: HeldOut,
    validations: Sequence[tuple[ValidationCohort, Dataset | None]],
) -> pd.DataFrame:
    """A difference is the rival's measure less the panel's. A gain is what the panel adds to the covariates."""
    scored = _each(rivals, CROSS_VALIDATION, lambda rival: _cross_validated(rival, folds[:-1], cv, panel))
    is_adapted = cv.cohorts is not None
    rows = _rows(scored, panel, CROSS_VALIDATION, SHARED_TRAINING, is_adapted, is_adapted)
    carried = [rival for rival in rivals if rival.name != RANDOM_GENES]
    for cohort, new in validations:
        if cohort.has_accuracy and (own := cohort.held_out) is not None:
            scored = _each(carried, cohort.name, partial(_validated, fold=folds[-1], panel=own, new=new))
            rows += _rows(scored, own, cohort.name, Z_95, bool(cohort.adapted_because), True)
    outcome = cv.target.outcome
    figures = ("auc", *_DIFFERENCE, *_AUC, *_AUC_GAIN) if outcome.is_classes else (*_DIFFERENCE, *_GAIN)
    table = pd.DataFrame(rows, columns=["name", outcome.measure, *figures, *_LAST])
    table["genes"] = table["name"].map({rival.name: rival.described(folds[-1]) for rival in rivals})
    places = {CROSS_VALIDATION: None} | {cohort.name: new for cohort, new in validations}
    by_name = {rival.name: rival for rival in rivals if isinstance(rival, KnownSignature)}
    for row, name, place in table[["name", "cohort"]].itertuples():
        if (known := by_name.get(name)) and known.matched.only(
            known.measured(folds[-1], places[place])
        ).share < LEAST_SHARE:
            table.loc[row, "verdict"] = TOO_FEW_GENES
    return table


class _Scored(NamedTuple):
    held_out: HeldOut
    parts: Floats  # each sample's, of the measure that verdicts rest on: the AUC for classes, or else the headline

    @classmethod
    def of(cls, held_out: HeldOut, twins: Ints | None = None) -> "_Scored":
        if held_out.target.outcome.is_classes:
            shares = auc_shares(held_out.classes.y, held_out.scores, *held_out.weighting.within_strata, twins)
            return cls(held_out, shares.mean(axis=0))
        if isinstance(held_out.target, Survival):
            held_out = replace(held_out, target=replace(held_out.target, twins=twins))
        return cls(held_out, held_out.weighting.weights * held_out.credits)


def _each(rivals: Sequence[Rival], where: str, score: Callable[[Rival], _Scored]) -> dict[str, _Scored]:
    scored = {}
    for rival in rivals:
        try:
            scored[rival.name] = score(rival)
        except InputError as error:
            logger.warning("No comparison with %s in %s. %s", rival.name, where, error)
    return scored


def _validated(rival: Rival, fold: Fold, panel: HeldOut, new: Dataset | None) -> _Scored:
    return _Scored.of(replace(panel, scores=rival.log_odds(fold, panel.scores, new)))


def _cross_validated(rival: Rival, folds: Sequence[Fold], cv: CrossValidated, panel: HeldOut) -> _Scored:
    """The rival that needs a cross-validation inside each fold is scored on the first repeat only.

    What says nothing scores below chance here, for each fold learns the opposite of the luck that it is tested on.
    Nobody would use such a rule, so guessing takes its place.
    """
    n_repeats = 1 if rival.name == COMBINED else len(cv.folds)
    log_odds = np.empty((len(panel.scores) if rival.name == COMBINED else n_repeats, *panel.scores.shape[1:]))
    for fold in (fold for fold in folds if fold.split.repeat < n_repeats):
        places = np.searchsorted(cv.tested, fold.split.test)
        log_odds[fold.split.repeat :: n_repeats, places] = rival.log_odds(fold, panel.scores[:, places], None)
    log_odds *= panel.compared.recalibrations(log_odds, np.ones((1, len(cv.tested))))[0] or 1
    scored, n_columns = (
        _Scored.of(replace(panel, scores=log_odds), rival.twins(cv.tested)),
        panel.scores.shape[-1],
    )
    guesses = np.broadcast_to(
        np.eye(n_columns)[:, None] * (n_columns > 1), (n_columns, *panel.scores.shape[1:])
    )
    return max(scored, _Scored.of(replace(panel, scores=guesses)), key=lambda own: own.parts.sum())


def _rows(
    scored: dict[str, _Scored],
    panel: HeldOut,
    cohort: str,
    reach: float,
    panel_is_adapted: bool,
    genes_are_adapted: bool,
) -> list[dict[str, Any]]:
    outcome, panel_parts, rows = panel.target.outcome, _Scored.of(panel).parts, []
    sway, gain_columns = (_AUC_SWAY, _AUC_GAIN) if outcome.is_classes else (1, _GAIN)
    for name, (own, parts) in scored.items():
        headline = Difference.of(panel.weighting.weights * (own.credits - panel.credits), panel, reach)
        compared = Difference.of(parts - panel_parts, panel, sway * reach)
        row: dict[str, Any] = {
            "name": name,
            outcome.measure: own.headline,
            "auc": parts.sum(),
            "cohort": cohort,
        }
        row |= zip((*_DIFFERENCE, *_AUC), (*headline.with_interval, *compared.with_interval), strict=True)
        row["adapted"] = {COVARIATES: False, COMBINED: panel_is_adapted}.get(name, genes_are_adapted)
        row["verdict"] = replace(compared, value=-compared.value).standing.value
        if name == COMBINED and COVARIATES in scored:
            gain = Difference.of(parts - scored[COVARIATES].parts, panel, sway * reach)
            row |= zip((*gain_columns, "verdict"), (*gain.with_interval, gain.standing.value), strict=True)
        # Cross-validated noise scatters too widely for any margin, so a panel must first beat chance.
        if cohort == CROSS_VALIDATION and not panel.headline_here.beats_chance:
            row["verdict"] = Standing.LEVEL.value
        rows.append(row)
    return rows
