"""Figures that compare selectors."""

from collections.abc import Mapping
from math import ceil

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, NullLocator, StrMethodFormatter

from genesift.arrays import Ints
from genesift.evaluation.stability import jaccard_matrix
from genesift.figures.grids import number_grid
from genesift.figures.style import GREY, Look, new_figure, shortened
from genesift.registry import ALL_GENES, BASELINES

_MOST_CURVES = 6


def accuracy_by_genes(performance: pd.DataFrame, looks: Mapping[str, Look], title: str) -> Figure:
    """For one extractor: a column per classifier, and a row for every few selectors."""
    classifiers = performance["classifier"].unique()
    selectors = [name for name in performance["selector"].unique() if name not in BASELINES]
    rows = np.array_split(np.array(selectors, dtype=object), ceil(len(selectors) / _MOST_CURVES))
    size = (1.8 + 3.5 * len(classifiers), 0.6 + 2.6 * len(rows))
    figure, axes = new_figure(*size, len(rows), len(classifiers), sharex=True, sharey=True)
    for names, row in zip(rows, axes, strict=True):
        for classifier, ax in zip(classifiers, row, strict=True):
            shown = performance["selector"].isin([*names, *BASELINES]) & (
                performance["classifier"] == classifier
            )
            draw_curves(ax, performance[shown], looks)
        row[0].set_ylabel("Balanced accuracy")
        row[-1].legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    for classifier, top, bottom in zip(classifiers, axes[0], axes[-1], strict=True):
        top.set_title(classifier)
        bottom.set_xlabel("Genes")
    gene_axis(axes[0, 0], performance[performance["selector"] != ALL_GENES]["n_genes"])
    figure.suptitle(title)
    return figure


def draw_curves(
    ax: Axes, table: pd.DataFrame, looks: Mapping[str, Look], metric: str = "balanced_accuracy"
) -> None:
    """A curve for each selector, shaded one standard deviation over repeats, and the baselines in grey."""
    for name, rows in table.groupby("selector", sort=False):
        rows = rows.sort_values("n_genes")
        genes, mean, spread = rows["n_genes"], rows[metric], rows[f"{metric}_sd"].fillna(0)
        if name == ALL_GENES:
            ax.axhline(mean.iloc[0], color="black", linestyle="--", linewidth=1, label="all genes")
        elif name in BASELINES:
            ax.plot(genes, mean, linestyle=":", label="random genes", **looks[name].keywords())
        else:
            ax.plot(genes, mean, label=shortened(name, 24), **looks[name].keywords())
            ax.fill_between(
                genes, mean - spread, (mean + spread).clip(upper=1), color=looks[name].color, alpha=0.1, lw=0
            )
    ax.grid(axis="y")


def gene_axis(ax: Axes, n_genes: pd.Series) -> None:
    """A log axis with plain numbers, thinned out when it spans many decades."""
    steps = (1, 2, 5) if n_genes.max() / n_genes.min() <= 100 else (1, 3)
    ax.set_xscale("log")
    ax.xaxis.set_major_locator(FixedLocator([step * 10**power for power in range(6) for step in steps]))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))


def accuracy_by_stability(table: pd.DataFrame, looks: Mapping[str, Look], title: str) -> Figure:
    """From performance joined to stability, a row for each selector."""
    figure, axes = new_figure(7.5, max(4, 0.21 * len(table) + 0.8))
    ax = axes[0, 0]
    for row in table.itertuples():
        interval = [[row.nogueira - row.nogueira_low], [row.nogueira_high - row.nogueira]]
        spread = np.nan_to_num(row.balanced_accuracy_sd)
        ax.errorbar(
            row.nogueira, row.balanced_accuracy, spread, interval, ecolor=GREY, elinewidth=0.5, zorder=1
        )
        label = f"{shortened(row.selector, 24)} ({row.n_genes:.0f} genes)"
        ax.plot(
            row.nogueira, row.balanced_accuracy, ls="", ms=8, label=label, **looks[row.selector].keywords()
        )
    ax.set(xlabel="Stability (Nogueira's index; 0 is chance)", ylabel="Balanced accuracy", xlim=(-0.05, 1.03))
    ax.set_title(title)
    ax.grid()
    figure.legend(loc="outside right center")
    return figure


def selector_overlap(subsets: Mapping[str, Ints], title: str) -> Figure:
    side = 2.6 + 0.33 * len(subsets)
    figure, axes = new_figure(side + 0.5, side)
    overlap, names = jaccard_matrix(list(subsets.values())), list(subsets)
    number_grid(axes[0, 0], overlap, overlap, names, names, "{:.2f}")
    axes[0, 0].set_title(title)
    return figure
