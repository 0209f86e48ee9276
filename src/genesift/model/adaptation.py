"""Makes a model for another laboratory or platform from some of its samples."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.design import with_groups
from genesift.data.dataset import Dataset
from genesift.data.findings import Audited, Finding, note, warning
from genesift.data.gaps import low_logs
from genesift.data.matching import ABSENT, strongest
from genesift.data.source import Source
from genesift.dealing import assign_folds
from genesift.errors import InputError
from genesift.model.carry_over import carry_over, lost_effects
from genesift.model.expectations import with_expectations
from genesift.model.fitted import Accuracy, Adaptation, AnyFitted, Fitted, separation_of
from genesift.model.intake import (
    Prevalence,
    check_direction,
    class_codes,
    class_shares,
    measured_columns,
    normaliser_of,
    on_own_scale,
    too_few,
    without_failed,
    without_strays,
)
from genesift.model.prediction import STUDYS_MIX, log_warnings, read_for
from genesift.model.readings import panel_columns
from genesift.model.recalibration import with_local_outcomes
from genesift.model.refitting import local_share, recalibrated, reweighted, without_genes
from genesift.outcomes import Outcome
from genesift.prepare.adaptation import (
    FEWEST_PER_CLASS,
    FEWEST_UNLABELLED,
    adapted,
    adapted_to_mix,
    is_measured,
)
from genesift.prepare.normalisers import Normaliser
from genesift.targets.classes import UNLABELLED
from genesift.targets.interval import cross_validated_interval
from genesift.targets.weighting import Weighting
from genesift.wording import counted, joined

_COMFORTABLE = 20
_FEWEST_FOR_A_PROFILE = 100
_MOST_FOLDS = 50  # up to here, one patient is left out at a time
_OUTCOME_KEYS = {
    Outcome.CLASSES: "`label` or `prevalence`",
    Outcome.SURVIVAL: "`time` and `event` with `samples`",
    Outcome.CONTINUOUS: "`response` with `samples`",
}
_ACCURACY = (
    "Cross-validated on the labelled samples, the adapted model has balanced accuracy {balanced_accuracy:.2f} "
    "(95% interval {ci_low:.2f} to {ci_high:.2f})."
)


@dataclass(frozen=True)
class Adapted(Generic[AnyFitted]):
    model: AnyFitted
    findings: list[Finding]
    held_out: dict[str, Floats]  # each labelled sample's log odds under a model that was adapted without it


@dataclass(frozen=True)
class _Samples(Generic[AnyFitted]):
    """A laboratory's panel values, and the model with that laboratory's ids and scale."""

    model: AnyFitted
    reader: Normaliser
    values: Floats
    y: Ints
    shares: Floats | None  # of the classes among the unlabelled samples

    @property
    def labelled(self) -> Ints:
        return np.flatnonzero(self.y != UNLABELLED)

    @property
    def shows_every_class(self) -> bool:
        return _sizes(self.model, self.y).min() >= FEWEST_PER_CLASS

    def levelled(self, rows: Ints) -> AnyFitted:
        model, values, y = self.model, self.values[rows], self.y[rows]
        if self.shares is None and (self.shows_every_class or not len(self.labelled)):
            assay = adapted(model.assay, model.clouds, self.reader, values, y)
        else:
            study = (model.assay, model.clouds, np.array(model.weights), model.separation)
            assay = adapted_to_mix(*study, self.reader, values, y, self.shares)
        return replace(model, mean=assay.mean.tolist(), sd=assay.sd.tolist())

    def z_scores(self, model: Fitted, rows: Ints) -> Floats:
        return replace(model.assay, normaliser=self.reader).z_scores(self.values[rows])

    def fitted(self, rows: Ints) -> AnyFitted:
        model, known = self.levelled(rows), np.intersect1d(rows, self.labelled)
        return (
            reweighted(model, self.z_scores(model, known), self.y[known]) if self.shows_every_class else model
        )

    def cross_validated(self, groups: Ints) -> Floats | None:
        """The labelled samples' log odds. None if some class is that of one patient alone."""
        rows, folds = self.labelled, np.full(len(self.y), -1)
        if not len(rows) or min(len(set(groups[self.y == code])) for code in set(self.y[rows])) < 2:
            return None
        folds[rows] = assign_folds(self.y[rows], groups[rows], _MOST_FOLDS, np.random.default_rng(0))
        log_odds = np.empty((len(self.y), len(self.model.classes)))
        for test in (np.flatnonzero(folds == fold) for fold in np.unique(folds[rows])):
            model = self.fitted(np.flatnonzero(~np.isin(groups, groups[test])))
            log_odds[test] = model.log_odds(self.z_scores(model, test))
        return log_odds[rows]


def adapt_to_source(
    model: AnyFitted, source: Source, prevalence: Prevalence | None, laboratory: str | None
) -> Adapted[AnyFitted]:
    """For classes, a user must give labels or a prevalence. The warnings are logged too."""
    has_outcomes = not source.outcome.is_classes
    is_for_classes = (
        prevalence is not None
        or source.label is not None
        or (source.samples is not None and not has_outcomes)
    )
    if (has_outcomes and source.outcome is not model.outcome) or (model.forecast and is_for_classes):
        raise InputError(f"This model takes {_OUTCOME_KEYS[model.outcome]}, and no other kind of outcome.")
    shares = None if prevalence is None else class_shares(model, prevalence)
    dataset, findings = read_for(model, source)
    log_warnings(findings)
    dataset, is_stated = on_own_scale(model, dataset, source)
    has_labels = (
        not has_outcomes
        and (source.samples is not None or source.label is not None)
        and any(dataset.target.labels)
    )
    if not has_labels and shares is None and not model.forecast:
        check_direction(model, dataset, is_stated)  # so that one message does not hide behind the other
        cases = (
            f"of {model.positive} among them, or 0 for none"
            if model.positive
            else "of each class, as NAME=SHARE"
        )
        raise InputError(
            f"Without labels, the samples of {dataset.name} cannot show where the threshold lies. Give their classes "
            f"with `--samples` and `--label`, or with `--prevalence` the rough share {cases}."
        )
    dataset = with_groups(dataset, source)[0] if has_labels else dataset
    result = adapt(model, dataset, has_labels, shares, is_stated, laboratory)
    if has_outcomes:
        local, findings = with_local_outcomes(result.model, dataset)
        result = replace(result, model=local, findings=result.findings + findings)
    log_warnings(result.findings)
    return result


def adapt(
    model: AnyFitted,
    dataset: Dataset,
    use_labels: bool = False,
    shares: Floats | None = None,
    is_scale_stated: bool = True,
    laboratory: str | None = None,
) -> Adapted[AnyFitted]:
    """With neither labels nor shares, as in a validation, the samples are taken to be a mix of the classes."""
    model, given = replace(model, lows=[]), dataset
    dataset, findings = _usable(model, _with_panel_filled(model, dataset), use_labels, shares is not None)
    y = class_codes(model, dataset) if use_labels else np.full(len(dataset.samples), UNLABELLED)
    if len(y) < FEWEST_UNLABELLED and _sizes(model, y).min() < FEWEST_PER_CLASS:
        raise too_few(dataset.name, len(y), findings)
    shares = shares if (y == UNLABELLED).any() else None
    columns, trained = measured_columns(model, dataset), model
    if (columns == ABSENT).any():
        model, loss = without_genes(model, columns != ABSENT, dataset.name)
        columns, findings = columns[columns != ABSENT], [*findings, loss]
    usable, everyone = np.flatnonzero(is_measured(dataset.values)), np.arange(len(y))
    samples = _Samples(*_localised(model, dataset, columns, usable), y, shares)
    local, known = samples.levelled(everyone), samples.labelled
    z_scores = samples.z_scores(local, known)
    doubts = _check_labels(local, z_scores, y[known], dataset.name) if samples.shows_every_class else None
    if doubts != []:  # only labels that bear the model out show which way is more
        check_direction(model, dataset, is_scale_stated)
    findings = [note("assumption", _assumption(samples)), *findings, *(doubts or [])]

    record: Adaptation = {
        "to": laboratory or Path(dataset.name).name,
        "n_samples": len(y),
        "n_labelled": len(known),
        "notes": [],
    }
    held_out = samples.cross_validated(dataset.groups)
    if samples.shows_every_class:
        record["genes"] = carry_over(model, z_scores * local.sd, y[known])
        findings += lost_effects(local, record["genes"])
        local, separation = samples.fitted(everyone), local.separation
        if held_out is not None:
            record["cross_validated"] = accuracy = _accuracy(held_out, y[known], dataset.groups[known])
            findings.append(note("accuracy", _ACCURACY.format(**accuracy)))
            here = separation_of(accuracy["balanced_accuracy"], len(model.classes))
            separation += local_share(y[known]) * (here - separation)
        local = recalibrated(local, separation)
    if dataset.gaps_are_low:
        is_gap = np.isnan(given.values[np.ix_(given.sheet.index.get_indexer(dataset.samples), columns)])
        logs = samples.z_scores(local, everyone) * local.sd + local.mean
        local = replace(local, lows=np.fmin(low_logs(np.where(is_gap, np.nan, logs)), local.mean).tolist())
    record["notes"] = [finding.message for finding in findings]

    local = with_expectations(
        replace(local, about=model.about | {"adaptation": record}), dataset, columns, usable
    )
    # These samples set their own levels, so new ones will lie farther out than they do.
    distance = max(local.expectations.distance, trained.expectations.distance)
    expected = replace(
        local.expectations, distance=distance, knows_classes=trained.expectations.knows_classes
    )
    by_sample = {} if held_out is None else dict(zip(np.array(dataset.samples)[known], held_out, strict=True))
    return Adapted(replace(local, expectations=expected), findings, by_sample)


def _with_panel_filled(model: Fitted, dataset: Dataset) -> Dataset:
    """Gaps that are low values must count in the genes' levels, as they did in the study."""
    if not dataset.gaps_are_low:
        return dataset
    in_panel = np.isin(np.arange(len(dataset.genes)), strongest(panel_columns(model, dataset), dataset))
    return replace(dataset, values=np.where(in_panel, dataset.filled(), dataset.values))


def _usable(model: Fitted, dataset: Dataset, use_labels: bool, has_shares: bool) -> Audited[Dataset]:
    """Without samples that failed or stray. Beside labelled ones, others need shares, and no class of their own."""
    dataset, findings = without_failed(model, dataset)
    if use_labels:
        is_unlabelled = np.array(dataset.target.labels) == ""
        if is_unlabelled.any() and not has_shares:
            unused = counted(int(is_unlabelled.sum()), "sample")
            findings.append(
                note("unlabelled", f"Not used: {unused} with neither a label nor a `prevalence`.")
            )
        dataset = dataset.take(
            np.flatnonzero((class_codes(model, dataset) != UNLABELLED) | is_unlabelled & has_shares)
        )
    if len(dataset.samples) < 2 * FEWEST_PER_CLASS:
        raise too_few(dataset.name, len(dataset.samples), findings)
    dataset, strays = without_strays(model, dataset)
    return dataset, findings + strays


def _localised(
    model: AnyFitted, dataset: Dataset, columns: Ints, usable: Ints
) -> tuple[AnyFitted, Normaliser, Floats]:
    """The model with this laboratory's ids and scale, and the panel's values with the normaliser that reads them."""
    normaliser = normaliser_of(dataset)
    values, reader, profile = dataset.values[:, columns], normaliser, usable[:0]
    normalise = "panel" if model.normalise == "panel" else "none"
    if normalise != "panel" and not dataset.scale.is_logs and len(usable) >= _FEWEST_FOR_A_PROFILE:
        # This panel has no reference genes, so loading must be judged from the profile.
        normalise, profile, reader = "profile", usable, Normaliser()
        normaliser, factors = normaliser.levelled(dataset.values.take(usable, axis=1))
        values = normaliser.to_logs(values, factors)
    local = replace(
        model,
        measured_as=[dataset.genes[column] for column in columns],
        scale=dataset.scale,
        floor=normaliser.lift,
        normalise=normalise,
        forecast=model.forecast and replace(model.forecast, is_local=False),
        profile_genes=[dataset.genes[gene] for gene in profile],
        reference=[] if normaliser.reference is None else normaliser.reference.tolist(),
    )
    return local, reader, values


def _check_labels(model: Fitted, z_scores: Floats, y: Ints, source: str) -> list[Finding]:
    """With the study's weights, since new ones would learn even swapped labels."""
    weighting, is_right = Weighting.of(y), model.log_odds(z_scores).argmax(axis=1) == y
    accuracy = float(weighting.weights @ is_right)
    error = np.sqrt(weighting.chance * (1 - weighting.chance) / weighting.n_effective)
    found = f"On the labelled samples of {source}, the study's weights have balanced accuracy {accuracy:.2f}"
    if accuracy < weighting.chance - 2 * error:
        raise InputError(
            f"{found}, which is worse than guessing. Check that the labels are not swapped, and that `scale: "
            f"{model.scale}` is right: a higher value means more with `log`, and less with `delta_ct`."
        )
    doubt = f"{found}, which may be no better than guessing. Check the labels, the gene ids and the scale."
    return [warning("labels", doubt)] if accuracy < weighting.chance + 2 * error else []


def _accuracy(log_odds: Floats, y: Ints, groups: Ints) -> Accuracy:
    """A patient's samples count as one in the interval."""
    weighting = Weighting.of(y)
    accuracy = min(float(weighting.weights @ (log_odds.argmax(axis=1) == y)), 1.0)
    low, high = cross_validated_interval(accuracy, 1 / (np.bincount(groups, weighting.weights) ** 2).sum())
    return {"balanced_accuracy": accuracy, "ci_low": low, "ci_high": high}


def _sizes(model: Fitted, y: Ints) -> Ints:
    return np.bincount(y[y != UNLABELLED], minlength=len(model.weights))


def _assumption(samples: _Samples[AnyFitted]) -> str:
    model, n_samples, n_known = samples.model, len(samples.y), len(samples.labelled)
    if model.forecast:
        return (
            f"Each gene's level and spread were measured on {n_samples} samples with scale {model.scale}. Unless "
            f"local outcomes set them, the absolute predictions assume {STUDYS_MIX}."
        )
    sizes = [f"{n} {name}" for n, name in zip(_sizes(model, samples.y), model.classes, strict=True) if n]
    labels = f"labels for {joined(sizes)}" if n_known else "no labels"
    text = f"Each gene's level and spread were measured on {n_samples} samples with scale {model.scale} and {labels}."
    if samples.shares is not None:
        shares = joined(
            f"{share:.0%} {name}" for share, name in zip(samples.shares, model.classes, strict=True)
        )
        text += f" The unlabelled ones were taken to be about {shares}."
    elif not n_known:
        text += " That assumes a mix of the classes."
    if samples.shows_every_class:
        text += f" In the new weights they count for {local_share(samples.y[samples.labelled]):.0%}, beside the study."
    elif n_known or samples.shares is not None:
        text += " The classes were taken to lie as far apart as in the study."
    return text + (
        f" With {_COMFORTABLE} or more, the threshold is steadier." if n_samples < _COMFORTABLE else ""
    )
