"""Figures 1 to 4, and what widens them to more data sets, draws and seeds."""

from collections.abc import Callable, Mapping
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from genesift.figures.genes import gene_labels
from genesift.figures.style import GREY, PALE_GREY, Look, look, new_figure
from genesift.papers.claims import title
from genesift.papers.drawing import DASHES, HELD_OUT, PUBLISHED, legend_below, looks_in_order, method_looks
from genesift.papers.rsgsa.tables import UNBIASED, gains, over_datasets
from genesift.papers.rsgsa.weights import THEIRS, extremes, variation
from genesift.papers.runs import Run
from genesift.registry import CLASSIFIERS

_MEASURES = {
    "jaccard": "Jaccard index",
    "informedness": f"Informedness, {PUBLISHED}",
    UNBIASED: f"Informedness, {HELD_OUT}",
}
_SVMS_SHOWN = 5


def mean_curves(tables: Mapping[str, pd.DataFrame]) -> Figure:
    def draw(ax: Axes, rows: pd.DataFrame, looks: Mapping[str, Look]) -> None:
        for name in rows:
            width, size = (2.8, 7) if name == "rsgsa" else (1, 4)
            ax.plot(rows[name], label=title(name), lw=width, ms=size, **looks[name].keywords())

    figure = _by_group_and_measure(tables, over_datasets, draw, "Mean")
    for published, held_out in np.reshape(np.array(figure.axes), (len(tables), -1))[:, 1:]:
        held_out.sharey(published)
        published.autoscale()
    return figure


def gain_bars(tables: Mapping[str, pd.DataFrame]) -> Figure:
    def draw(ax: Axes, rows: pd.DataFrame, looks: Mapping[str, Look]) -> None:
        width = 0.8 * np.diff(rows.index).min() / rows.shape[1]
        for place, name in enumerate(rows):
            centres = rows.index + (place - (rows.shape[1] - 1) / 2) * width
            ax.bar(centres, rows[name], width, color=looks[name].color, label=title(name))
        ax.axhline(0, color="black", linewidth=0.8)
        ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5]))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))

    return _by_group_and_measure(tables, gains, draw, "RSGSA's mean gain")


def classifier_curves(table: pd.DataFrame, run: Run) -> Figure:
    figure, axes = new_figure(8.4, 5.4, 2, table.shape[1] // 2, sharex=True, sharey=True)
    for ax, selector in zip(axes.flat, table, strict=True):
        for classifier, style in looks_in_order(table.index.unique("classifier")).items():
            curves = table[selector][classifier]
            ax.plot(curves["informedness"], label=CLASSIFIERS[classifier].title, **style.keywords())
            ax.plot(curves[UNBIASED], ls=DASHES[HELD_OUT], mfc="white", linewidth=1, **style.keywords())
        ax.set(
            title=title(selector), xticks=table.index.unique("n_genes"), xlabel="Genes", ylabel="Informedness"
        )
        ax.grid(axis="y")
        ax.label_outer()
    figure.suptitle(run.name)
    legend_below(figure, axes[0, 0], [PUBLISHED, HELD_OUT])
    return figure


def classifiers_by_dataset(tables: Mapping[str, pd.DataFrame]) -> Figure:
    """On RSGSA's genes, as the mean over gene counts."""
    means = pd.DataFrame(
        {
            name: table["rsgsa"].groupby(["measure", "classifier"], sort=False).mean()
            for name, table in tables.items()
        }
    )
    figure, axes = new_figure(8, 3.6, 1, 2, sharex=True, sharey=True)
    places = np.arange(len(tables))
    for ax, measure in zip(axes[0], ("informedness", UNBIASED), strict=True):
        rows = means.loc[measure]
        for index, (classifier, style) in enumerate(looks_in_order(rows.index).items()):
            label = CLASSIFIERS[classifier].title
            ax.plot(rows.loc[classifier], places + 0.2 * (index - 1), ls="", label=label, **style.keywords())
        ax.set_yticks(places, list(tables))
        ax.set(xlabel=_MEASURES[measure], ylim=(len(tables) - 0.5, -0.5))
        ax.grid()
    legend_below(figure, axes[0, 0])
    return figure


def weight_spread(weights: pd.DataFrame, run: Run) -> Figure:
    figure, axes = new_figure(8.4, 7.6, 3, 2)
    for (boxes, bars), (kind, some) in zip(axes, extremes(1000 * weights).items(), strict=False):
        boxes.boxplot(
            some, positions=range(some.shape[1]), medianprops={"color": look(0).color}, flierprops={"ms": 3}
        )
        boxes.set(title=f"The {some.shape[1]} {kind} genes", ylabel="Weight (thousandths)")
        bars.bar(range(some.shape[1]), variation(some), 0.6, color=look(0).color)
        bars.set(title="Their coefficient of variation")
        bars.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        for ax in (boxes, bars):
            labels = gene_labels(run.dataset, some.columns.to_numpy())
            ax.set_xticks(
                range(len(labels)), labels, rotation=40, ha="right", rotation_mode="anchor", fontsize=8
            )
            ax.grid(axis="y")

    for ax in axes[2]:
        ax.remove()
    ax, ranks = figure.add_subplot(axes[0, 0].get_gridspec()[2, :]), np.arange(1, weights.shape[1] + 1)
    for index, row in enumerate(1000 * weights.to_numpy()[:_SVMS_SHOWN]):
        ax.plot(
            ranks,
            row,
            ".",
            ms=1.8,
            color=look(index).color,
            alpha=0.6,
            label=f"SVM {index + 1}",
            rasterized=True,
        )
    ax.plot(ranks, 1000 * weights.mean(), color="black", label=f"mean of all {len(weights)}")
    ax.set(title="All genes", xlabel="Genes by mean weight", ylabel="Weight (thousandths)")
    ax.legend(ncols=3, markerscale=5)
    figure.suptitle(f"{run.name}: {THEIRS}")
    return figure


def variation_by_draw(variations: pd.DataFrame, claims: Mapping[str, Any]) -> Figure:
    figure, axes = new_figure(8, 2.9, 1, 2, sharey=True)
    for ax, kind in zip(axes[0], ("heaviest", "lightest"), strict=True):
        ax.axvspan(*claims[f"{kind}_weights"]["range"], color=PALE_GREY, label="published range")
        _draw_strips(
            ax, variations[kind], variations["machine"] + " SVM, " + variations["flipped"] + " flipped"
        )
        ax.set(title=f"The 10 {kind} genes", xlabel="Median coefficient of variation", xlim=(0, None))
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_below(figure, axes[0, 0])
    return figure


def term_counts(counts: pd.DataFrame, libraries: Mapping[str, Any]) -> Figure:
    figure, axes = new_figure(8.6, 2.7, 1, len(libraries), sharey=True)
    for ax, (name, library) in zip(axes[0], libraries.items(), strict=True):
        rows = counts[counts["library"] == name]
        ax.axvline(library["terms"], color="black", linestyle="--", linewidth=1, label="published")
        _draw_strips(ax, rows["terms"], rows["genes"])
        ax.set(title=library["title"], xlabel="Significant terms")
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    legend_below(figure, axes[0, 0])
    return figure


def _draw_strips(ax: Axes, values: pd.Series, names: pd.Series) -> None:
    """A row of dots for each name."""
    rows = values.groupby(names, sort=False)
    for place, (name, own) in enumerate(rows):
        colour = GREY if name == "random" else method_looks(["rsgsa"])["rsgsa"].color
        ax.plot(own, place + np.linspace(-0.25, 0.25, len(own)), "o", ms=3.5, mew=0, color=colour)
    ax.set_yticks(range(len(rows)), list(names.unique()))
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.grid(axis="x")


def _by_group_and_measure(
    tables: Mapping[str, pd.DataFrame],
    summarise: Callable[[pd.DataFrame], pd.DataFrame],
    draw: Callable[[Axes, pd.DataFrame, Mapping[str, Look]], None],
    summary: str,
) -> Figure:
    figure, axes = new_figure(9.2, 6.4, len(tables), len(_MEASURES), sharex=True)
    for row, (group, table) in zip(axes, tables.items(), strict=True):
        for ax, measure in zip(row, _MEASURES, strict=True):
            draw(ax, summarise(table).xs(measure), method_looks(table.columns))
            ax.set(xticks=table.index.unique("n_genes"))
            ax.grid(axis="y")
        datasets = fill(", ".join(table.index.unique("dataset")), 38)
        row[0].set_ylabel(f"{summary}, {group}\n{datasets}")
    for top, bottom, heading in zip(axes[0], axes[-1], _MEASURES.values(), strict=True):
        top.set_title(heading)
        bottom.set_xlabel("Genes")
    legend_below(figure, axes[0, 0])
    return figure
