"""All the figures of one data set's study, by file name."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
from matplotlib.figure import Figure

from genesift.data.dataset import Dataset
from genesift.evaluation.outcome import Outcome, frequencies
from genesift.evaluation.subsets import Pipeline
from genesift.figures import classification, comparison, genes
from genesift.figures.enrichment import dot_plot, term_map
from genesift.figures.style import save, selector_looks
from genesift.registry import BASELINES
from genesift.settings import NO_EXTRACTOR, Study, largest_panel

if TYPE_CHECKING:
    from genesift.study.result import StudyResult

Figures = Iterator[tuple[str, Figure]]


def draw_figures(result: "StudyResult", folder: Path) -> None:
    for name, figure in study_figures(result):
        save(figure, folder, name)


def study_figures(result: "StudyResult") -> Figures:
    dataset, outcome, chosen, enrichment = (
        result.dataset,
        result.outcome,
        result.conclusion.estimate.pipeline,
        result.enrichment,
    )
    yield from _comparison(dataset, outcome, chosen, result.performance, result.stability, result.study)
    yield from _panel(dataset, outcome, chosen, result.study)
    for library, table in enrichment.tables.items():
        if len(table):
            yield f"enrichment_dots_{library}", dot_plot(table, list(enrichment.list_sizes), library)
        if len(enrichment.maps[library]):
            title = f"{library}: top genes of {chosen.selector}"
            yield f"enrichment_map_{library}", term_map(enrichment.maps[library], title)


def _comparison(
    dataset: Dataset,
    outcome: Outcome,
    chosen: Pipeline,
    performance: pd.DataFrame,
    stability: pd.DataFrame,
    study: Study,
) -> Figures:
    looks, subset = selector_looks(study["selectors"]), largest_panel(study)
    for extractor, rows in performance.groupby("extractor", sort=False):
        suffix, note = ("", "") if extractor == NO_EXTRACTOR else (f"_{extractor}", f", through {extractor}")
        yield f"accuracy_by_genes{suffix}", comparison.accuracy_by_genes(rows, looks, dataset.name + note)

    alike = performance[
        (performance["extractor"] == chosen.extractor) & (performance["classifier"] == chosen.classifier)
    ]
    joined = (
        alike[alike["subset"] == subset].merge(stability.drop(columns="n_genes")).dropna(subset="nogueira")
    )
    if len(joined):
        through = "" if chosen.extractor == NO_EXTRACTOR else f" through {chosen.extractor}"
        title = f"{dataset.name}, {chosen.classifier}{through}"
        yield "accuracy_by_stability", comparison.accuracy_by_stability(joined, looks, title)

    panels = {name: final.subsets[subset] for name, final in outcome.final.items() if name not in BASELINES}
    if len(panels) > 1:
        yield (
            "selector_overlap",
            comparison.selector_overlap(panels, f"Jaccard index of the top {subset} genes"),
        )


def _panel(dataset: Dataset, outcome: Outcome, chosen: Pipeline, study: Study) -> Figures:
    fold, panel = outcome.final_fold, outcome.panel(chosen).genes
    z_scores, labels = fold.values(dataset, fold.split.train, panel), genes.gene_labels(dataset, panel)
    yield "panel_heat_map", genes.heat_map(z_scores, dataset.y, dataset.classes, labels)

    everything = fold.values(dataset, fold.split.train)
    matrices = {f"The {len(panel)}-gene panel": z_scores, f"All {everything.shape[1]:,} genes": everything}
    yield "panel_pca", genes.principal_components(matrices, dataset.y, dataset.classes)

    shares = frequencies(outcome.panels(chosen.selector, chosen.subset), panel)
    colour = selector_looks(study["selectors"])[chosen.selector].color
    yield "panel_frequency", genes.selection_frequency(shares, labels, colour)
    yield "panel_network", genes.coexpression_network(z_scores, labels)

    scores = outcome.scores[outcome.pipelines.index(chosen)]
    yield "roc", classification.roc(outcome.y, scores, dataset.classes)
    yield "confusion_matrix", classification.confusion(outcome.y, scores, dataset.classes)
