"""All the figures of one data set's study, by file name."""

import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure

from genesift.enrichment.results import SIGNATURE
from genesift.errors import InputError
from genesift.figures import classification, cohorts, comparison, genes
from genesift.figures.amounts import predicted_against_true
from genesift.figures.colourings import by_columns, by_outcome
from genesift.figures.enrichment import dot_plot, term_map
from genesift.figures.labels import (
    MOST_GENES_DRAWN,
    MOST_GENES_PLOTTED,
    Labels,
    Titles,
    is_drawable,
    legible,
    shortened,
    strata_in_words,
    suspect_rows,
    withheld,
)
from genesift.figures.style import save, selector_looks
from genesift.figures.survival import calibration_at_horizon, kaplan_meier
from genesift.model.forecast import Amount, Forecast
from genesift.record import Record
from genesift.registry import BASELINES
from genesift.scales import Scale
from genesift.settings import NO_EXTRACTOR, largest_panel
from genesift.signature.answer import panel_name
from genesift.signature.clinic import at_operating_point
from genesift.signature.held_out import HeldOut
from genesift.signature.summary import SurvivalMeasures
from genesift.targets.continuous import as_continuous
from genesift.targets.survival import as_survival

Drawings = Iterator[tuple[str, Callable[[], Figure]]]  # each figure's name, and what draws it

_MOST_VARIABLE = 1000  # genes, which stand for the whole profile


def draw_figures(record: Record, folder: Path) -> None:
    with rc_context(), ExitStack() as stack:
        gc.freeze()  # so that each collection looks only at what is new
        stack.callback(gc.unfreeze)
        for name, figure in study_figures(record):
            save(figure, folder, name)
            del figure
            gc.collect()  # a figure refers to itself, so its pictures would stay


def study_figures(record: Record) -> Iterator[tuple[str, Figure]]:
    return ((name, draw()) for name, draw in _drawings(record))


def study_figure(record: Record, name: str) -> Figure:
    drawings = dict(_drawings(record))
    if name not in drawings:
        raise InputError(f"This study has no figure named {name!r}. Its figures are {', '.join(drawings)}.")
    with rc_context():
        figure = drawings[name]()
        figure.draw_without_rendering()  # ticks take their style when they are first drawn
    return figure


def _drawings(record: Record) -> Drawings:
    """Where the outcome cannot be told from batch, cross-validation measures the batch, so it gets no figure."""
    labels = Labels.of(record)
    if not record.conclusion.summary.is_confounded:
        yield from _predictions(record, labels)
        yield from _rivals(record, labels)
        yield from _selectors(record, labels)
    yield from _panel(record, labels)
    yield from _cohorts(record, labels)
    yield from _validations(record, labels)
    yield from _gene_lists(record, labels)


def _with_basis(record: Record, title: str, within: str = "") -> str:
    """A figure may travel without its caption, so it says what its predictions rest on."""
    summary = record.conclusion.summary
    if summary.n_cohorts_left_out:
        return f"{title}\nEach left-out cohort adapted without its {withheld(summary.outcome)}"
    if summary.selection_saw_test:
        return f"{title}\nToo good: genes were selected on these samples"
    within = shortened(within if is_drawable(within) else "among like samples", 48)
    return f"{title}\nCompared {within}" if within else title


def _predictions(record: Record, labels: Labels) -> Drawings:
    summary, held_out = record.conclusion.summary, record.conclusion.estimate.held_out
    title = "Held-out samples, corrected for the choice"
    if forecast := record.model.forecast:
        yield from _forecasts(held_out, forecast, summary.survival, _with_basis(record, title))
    else:
        yield from _calls(record, labels, _with_basis(record, title, summary.within))
    if len(summary.learning_curve) > 1:
        heading = _with_basis(record, "The chosen pipeline, not corrected", strata_in_words(summary))
        yield "learning_curve", partial(comparison.learning_curve, summary, heading)


def _forecasts(
    held_out: HeldOut, forecast: Forecast, survival: SurvivalMeasures | None, title: str
) -> Drawings:
    """Of the scores' first version, as samples.tsv and the risk groups' figures are."""
    scores = held_out.scores[0, :, 0]
    if isinstance(forecast, Amount):
        values = as_continuous(held_out.target).values
        yield "predicted_against_true", partial(predicted_against_true, values, scores, forecast, title)
    elif survival:
        yield "kaplan_meier", partial(kaplan_meier, as_survival(held_out.target), scores, title)
        yield "calibration", partial(calibration_at_horizon, survival, title)


def _calls(record: Record, labels: Labels, title: str) -> Drawings:
    summary, held_out, cv = (
        record.conclusion.summary,
        record.conclusion.estimate.held_out,
        record.comparison.cv,
    )
    classes, point = list(labels.classes.values()), summary.operating_point
    yield (
        "roc",
        partial(classification.roc, held_out, classes, title, point.by_class.rates if point else None),
    )
    wish = record.source.operating_point
    called = at_operating_point(held_out, cv.folds[0], wish) if wish else None
    yield from _confusions(held_out, called, classes, title)
    yield "calibration", partial(classification.calibration, held_out, classes, title)

    scores = record.samples.set_index("sample")["own_class_probability"]
    scores = scores.loc[record.dataset.sheet.index[cv.tested]].to_numpy()
    suspects = np.searchsorted(cv.tested, suspect_rows(record))
    yield (
        "sample_scores",
        partial(classification.sample_scores, scores, cv.classes.y, classes, suspects, title),
    )


def _confusions(held_out: HeldOut, at_point: HeldOut | None, classes: list[str], title: str) -> Drawings:
    """With two thresholds, each figure names its own."""
    balanced = title if at_point is None else f"{title}\nAt the balanced threshold"
    yield "confusion_matrix", partial(classification.confusion, held_out, classes, balanced)
    if at_point is not None:
        title = f"{title}\nAt the operating point"
        yield "confusion_matrix_operating_point", partial(classification.confusion, at_point, classes, title)


def _rivals(record: Record, labels: Labels) -> Drawings:
    table = record.comparators
    if len(table) > 1:
        names = {"name": table["name"].map(labels.rivals), "cohort": table["cohort"].replace(labels.cohorts)}
        yield "comparators", partial(cohorts.differences, table.assign(**names), record.model.outcome)


def _selectors(record: Record, labels: Labels) -> Drawings:
    study, chosen, titles = record.study, record.conclusion.estimate.pipeline, Titles.of(record.study)
    looks, summary = selector_looks(study["selectors"]), record.conclusion.summary
    subset = largest_panel(study)
    names = _selector_labels(record, labels)
    classifiers = {name: labels.classifiers[title] for name, title in titles.classifiers.items()}
    performance = record.performance.assign(classifier=record.performance["classifier"].map(classifiers))
    extractors = zip(titles.extractors, legible(titles.extractors.values(), "extractor"), strict=True)
    through = {name: "" if name == NO_EXTRACTOR else f", through {title}" for name, title in extractors}
    for extractor, rows in performance.groupby("extractor", sort=False):
        title = _with_basis(
            record, f"Held-out samples{through[extractor]}, not corrected", strata_in_words(summary)
        )
        suffix = "" if extractor == NO_EXTRACTOR else f"_{extractor}"
        yield (
            f"accuracy_by_genes{suffix}",
            partial(comparison.accuracy_by_genes, rows, looks, names, title, summary.outcome),
        )

    alike = (chosen.extractor, classifiers[chosen.classifier], subset)
    rows = performance[(performance[["extractor", "classifier", "subset"]] == alike).all(axis=1)]
    if len(joined := rows.merge(record.stability.drop(columns="n_genes")).dropna(subset="nogueira")):
        title = f"Panels of {subset} genes, {classifiers[chosen.classifier]}{through[chosen.extractor]}"
        title = _with_basis(record, title, strata_in_words(summary))
        yield (
            "accuracy_by_stability",
            partial(comparison.accuracy_by_stability, joined, looks, names, title, summary.outcome),
        )


def _panel(record: Record, labels: Labels) -> Drawings:
    dataset, fold, suspects = record.dataset, record.comparison.cv.final_fold, suspect_rows(record)
    names, panel = (
        list(labels.genes.values())[:MOST_GENES_DRAWN],
        f"The {panel_name(record.conclusion.summary)}",
    )
    z_scores = fold.values(dataset, fold.split.train, record.chosen_panel.genes)
    drawn, table = z_scores[:, :MOST_GENES_DRAWN], record.signature[:MOST_GENES_DRAWN]
    colourings = [outcome := by_outcome(record), *by_columns(record)]
    yield "panel_heat_map", partial(genes.heat_map, drawn, names, colourings, suspects)

    is_pooled = dataset.cohorts is not None
    plotted = record.chosen_panel.genes[:MOST_GENES_PLOTTED]
    values = fold.values(dataset, fold.split.train, plotted, z_score=is_pooled)
    unit = "Value" if dataset.scale is Scale.AS_IS else "Normalised log value"
    unit = "z-score within the cohort" if is_pooled else unit
    yield "panel_values", partial(genes.values_by_outcome, values, names[: len(plotted)], outcome, unit)

    varied = fold.preparation.genes[np.sort(np.argsort(-fold.preparation.sd, kind="stable")[:_MOST_VARIABLE])]
    is_all = len(varied) == len(fold.preparation.genes)
    profile = f"All {len(varied):,} usable genes" if is_all else f"The {len(varied):,} most variable genes"
    matrices = {panel: z_scores, profile: fold.values(dataset, fold.split.train, varied)}
    yield (
        "panel_pca",
        partial(
            genes.principal_components,
            matrices,
            outcome.codes,
            outcome.names,
            suspects=suspects,
            key=outcome.title,
        ),
    )
    if len(colourings) > 1:
        yield "panel_pca_by_columns", partial(genes.components_by_columns, z_scores, colourings, panel)

    shares, is_reference = table["selection_frequency"].to_numpy(), list(table["role"] == "reference")
    yield "panel_frequency", partial(genes.selection_frequency, shares, names, is_reference)
    yield "panel_network", partial(genes.coexpression_network, drawn, names)


def _cohorts(record: Record, labels: Labels) -> Drawings:
    if record.cohorts.empty:
        return
    summary = record.conclusion.summary
    table = record.cohorts.dropna(subset=summary.outcome.measure)
    if summary.is_confounded:
        table = table[table["role"] == "validation"]
    if len(table) > 1:
        table = table.assign(cohort=table["cohort"].map(labels.cohorts))
        yield "cohorts_forest", partial(cohorts.forest, table, summary)
    if len((effects := _effects(record, labels)).columns) > 1:
        yield "cohorts_effects", partial(cohorts.effects, effects, summary.outcome)


def _validations(record: Record, labels: Labels) -> Drawings:
    summary, classes = record.conclusion.summary, list(labels.classes.values())
    for number, (cohort, own) in enumerate(
        zip(record.conclusion.validations, summary.validation_cohorts, strict=True), 1
    ):
        if (held_out := cohort.held_out) is None or cohort.problem:
            continue
        how = f"Cohort adapted without its {withheld(summary.outcome)}"
        title = f"{labels.cohorts[cohort.name]}\n{how if cohort.adapted_because else 'Model untouched'}"
        if cohort.forecast:
            drawings = dict(_forecasts(held_out, cohort.forecast, own.figures.survival, title))
        else:
            drawings = (
                {"roc": partial(classification.roc, held_out, classes, title)} if cohort.has_accuracy else {}
            )
            called = cohort.called_at(record.model.threshold) if summary.operating_point else None
            drawings |= _confusions(held_out, called, classes, title)
        yield from ((f"validation_{number}_{name}", draw) for name, draw in drawings.items())


def _effects(record: Record, labels: Labels) -> pd.DataFrame:
    """Each marker's effect in each cohort, for the class that it marks."""
    panel, dataset = record.signature.set_axis(list(labels.genes.values())), record.dataset
    markers = panel[panel["role"] == "marker"][:MOST_GENES_DRAWN]
    marked = record.conclusion.marked[panel["role"] == "marker"][:MOST_GENES_DRAWN]
    columns = [markers[f"effect_size_{name}"].rename(labels.cohorts[name]) for name in dataset.cohort_names]
    columns = columns or [markers["effect_size"].rename("discovery")]
    for cohort in record.conclusion.validations:
        if cohort.has_accuracy and cohort.effects is not None:
            own = cohort.effects.reindex(markers["gene"]).to_numpy()[np.arange(len(markers)), marked]
            name = labels.cohorts[cohort.name] + (" (adapted)" if cohort.adapted_because else "")
            columns.append(pd.Series(own, markers.index, name=name))
    table = pd.concat(columns, axis=1).dropna(axis=1, how="all")
    if len(record.model.classes) > 2:
        classes = list(labels.classes.values())
        table.index = [f"{gene}, {classes[code]}" for gene, code in zip(table.index, marked, strict=True)]
    return table


def _gene_lists(record: Record, labels: Labels) -> Drawings:
    names = _selector_labels(record, labels)
    subset = largest_panel(record.study)
    enrichment = record.enrichment
    tops = {
        names[name]: final.subsets[subset]
        for name, final in record.comparison.cv.final.items()
        if name not in BASELINES
    }
    if len(tops) > 1:
        yield (
            "selector_overlap",
            partial(comparison.selector_overlap, tops, f"Jaccard index of the top {subset} genes"),
        )

    lists = {name: "The panel" if name == SIGNATURE else names[name] for name in enrichment.list_sizes}
    for library, table in enrichment.tables.items():
        if len(table):
            yield f"enrichment_dots_{library}", partial(dot_plot, table, lists)
        if len(graph := enrichment.maps[library]):
            title = (
                f"The best terms for the top genes of {names[record.conclusion.summary.pipeline.selector]}"
            )
            yield f"enrichment_map_{library}", partial(term_map, graph, title)


def _selector_labels(record: Record, labels: Labels) -> dict[str, str]:
    return {name: labels.selectors[title] for name, title in Titles.of(record.study).selectors.items()}
