"""What summary.json holds."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from genesift.data.dataset import Dataset
from genesift.evaluation.fold import LARGEST_ASSAY
from genesift.evaluation.outcome import Outcome
from genesift.evaluation.stability import nogueira
from genesift.model.model import Model
from genesift.signature.effects import effect_sizes
from genesift.signature.estimate import Estimate
from genesift.signature.interval import independent_interval
from genesift.signature.validation_cohort import ValidationCohort

_CLEAR_EFFECT, _NEARLY_ALL = 0.5, 0.9


def summarise(dataset: Dataset, outcome: Outcome, model: Model, estimate: Estimate) -> dict[str, Any]:
    pipeline = estimate.pipeline
    summary = {
        **model.about,
        "obstacle": estimate.obstacle,
        "chance": estimate.chance,
        "uncorrected_balanced_accuracy": estimate.uncorrected,
        "n_candidates": estimate.n_candidates,
        "is_default_pipeline": estimate.is_default,
        "n_genes": len(model.genes),
        "n_distinct_genes": len(
            {symbol or gene for gene, symbol in zip(model.genes, model.symbols, strict=True)}
        ),
        "n_references": model.roles.count("reference"),
        "references_outside_candidates": [
            dataset.symbols[gene] or dataset.genes[gene]
            for gene in outcome.panel(pipeline).genes
            if not dataset.is_candidate[gene]
        ],
        "genes_move_together": model.normalise == "panel" and _genes_move_together(dataset, model),
        "genes": model.genes,
        "symbols": model.symbols,
        "stability": nogueira(
            outcome.panels(pipeline.selector, pipeline.subset), outcome.n_usable_genes
        ).value,
        "needs_whole_profile": bool(model.profile_genes),
        "floor": model.floor if model.scale == "linear" else None,
        "pseudo_count": model.floor if model.scale == "counts" else None,
        "classes": dict(Counter(dataset.classes[k] for k in sorted(dataset.y))),
        "positive": dataset.positive,
        "n_groups": len(set(dataset.groups)),
        "n_independent": estimate.held_out.n_independent,
        "n_batches": len(dataset.batch_names),
        "n_cohorts": len(dataset.cohort_names),
        "n_cohorts_left_out": 0 if outcome.cohorts is None else len(set(outcome.cohorts)),
        "n_repeats": len(outcome.folds),
    }
    return summary | (
        {"new_cohort_range": list(estimate.new_cohort_range)} if estimate.new_cohort_range else {}
    )


def validation_summary(cohorts: Sequence[ValidationCohort]) -> dict[str, Any]:
    """The figures of all cohorts together, where each counts equally, and under `cohorts` each one's own."""
    return _together(cohorts) | {"cohorts": [_described(cohort) | _together([cohort]) for cohort in cohorts]}


def without_nans(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: without_nans(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(without_nans, value))
    return None if isinstance(value, float) and np.isnan(value) else value


def _genes_move_together(dataset: Dataset, model: Model) -> bool:
    """Whether a targeted file holds only markers of one direction, which normalising by the panel cancels."""
    if len(dataset.genes) > LARGEST_ASSAY or dataset.cohorts is not None:
        return False
    logs = model.normaliser.lifted(model.normaliser.levels(dataset.values))[0]
    effects = effect_sizes(np.nan_to_num(logs - np.nanmedian(logs, axis=0)), dataset.y, len(dataset.classes))
    return bool(max((sign * effects > _CLEAR_EFFECT).mean(axis=1).max() for sign in (1, -1)) > _NEARLY_ALL)


def _described(cohort: ValidationCohort) -> dict[str, Any]:
    return {
        "name": cohort.name,
        "problem": cohort.problem,
        "adapted_because": cohort.adapted_because,
        "notes": cohort.notes,
    }


def _together(cohorts: Sequence[ValidationCohort]) -> dict[str, Any]:
    tables = [cohort.table.assign(sound=not cohort.problem) for cohort in cohorts if cohort.table is not None]
    if not tables:
        return {"n_samples": 0, "n_scored": 0, "copies": {}, "other_labels": {}, "adapted": False}
    table = pd.concat(tables, ignore_index=True)
    scored, is_copy = table[table["scored"] & table["sound"]], table["copy_of"] != ""
    is_unknown = ~table["scored"] & ~is_copy & (table["label"] != "") & (table["withheld"] == "")
    summary: dict[str, Any] = {
        "n_samples": len(table),
        "n_scored": len(scored),
        "copies": dict(zip(table["sample"][is_copy], table["copy_of"][is_copy], strict=True)),
        "other_labels": dict(Counter(table["label"][is_unknown])),
        "adapted": bool(table["adapted"].any()),
    }
    if len(scored):
        is_right = scored["prediction"] == scored["label"]
        summary |= {"n_correct": int(is_right.sum()), "accuracy": float(is_right.mean())}
        summary |= {"classes": dict(sorted(Counter(scored["label"]).items()))}
        summary |= {"recall": is_right.groupby(scored["label"]).mean().to_dict()}  # at the model's threshold
    if parts := [cohort.held_out for cohort in cohorts if cohort.has_accuracy and cohort.held_out]:
        accuracy, chance = (
            float(np.mean(own))
            for own in zip(*((p.balanced_accuracy, p.weighting.chance) for p in parts), strict=True)
        )
        n = len(parts) ** 2 / sum(1 / part.n_independent for part in parts)
        low, high = independent_interval(accuracy, n)
        summary |= {
            "balanced_accuracy": accuracy,
            "ci_low": low,
            "ci_high": high,
            "chance": chance,
            "n_independent": n,
        }
    return summary
