"""Figures 1 to 4."""

from collections.abc import Callable, Mapping
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from genesift.figures.genes import gene_labels
from genesift.figures.style import Look, look, new_figure
from genesift.papers.claims import title
from genesift.papers.drawing import DASHES, HELD_OUT, PUBLISHED, legend_below, looks_in_order
from genesift.papers.rsgsa.tables import UNBIASED, extremes, gains, over_datasets, variation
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
            ax.plot(rows[name], label=title(name), **looks[name].keywords())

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
    figure.suptitle(run.name)
    return figure


def _by_group_and_measure(
    tables: Mapping[str, pd.DataFrame],
    summarise: Callable[[pd.DataFrame], pd.DataFrame],
    draw: Callable[[Axes, pd.DataFrame, Mapping[str, Look]], None],
    summary: str,
) -> Figure:
    figure, axes = new_figure(9.2, 6.4, len(tables), len(_MEASURES), sharex=True)
    for row, (group, table) in zip(axes, tables.items(), strict=True):
        for ax, measure in zip(row, _MEASURES, strict=True):
            draw(ax, summarise(table).xs(measure), looks_in_order(table.columns))
            ax.set(xticks=table.index.unique("n_genes"))
            ax.grid(axis="y")
        datasets = fill(", ".join(table.index.unique("dataset")), 38)
        row[0].set_ylabel(f"{summary}, {group}\n{datasets}")
    for top, bottom, heading in zip(axes[0], axes[-1], _MEASURES.values(), strict=True):
        top.set_title(heading)
        bottom.set_xlabel("Genes")
    legend_below(figure, axes[0, 0])
    return figure
