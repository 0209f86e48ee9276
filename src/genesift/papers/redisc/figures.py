"""Figures 1 to 3."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from genesift.figures.style import new_figure
from genesift.papers.claims import title
from genesift.papers.drawing import legend_below, method_looks
from genesift.papers.redisc.sweep import FILTERS
from genesift.registry import ALL_GENES, EXTRACTORS


def genes_kept(sweep: pd.DataFrame) -> Figure:
    by_dataset = sweep.drop_duplicates(["dataset", "selector"]).groupby("dataset", sort=False)
    figure, axes = new_figure(7.2, 3.2, 1, len(by_dataset), sharey=True)
    for ax, (dataset, rows) in zip(axes[0], by_dataset, strict=True):
        _draw_sweep(ax, rows, "n_genes", "all genes")
        ax.set(title=dataset, yscale="log")
        ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes[0, 0].set_ylabel("Genes kept")
    legend_below(figure, axes[0, 0])
    return figure


def accuracy(sweep: pd.DataFrame, dataset: str) -> Figure:
    by_extractor = sweep[sweep["dataset"] == dataset].groupby("extractor", sort=False)
    figure, axes = new_figure(7.2, 3.2, 1, len(by_extractor), sharey=True)
    for ax, (extractor, rows) in zip(axes[0], by_extractor, strict=True):
        _draw_sweep(ax, rows, "balanced_accuracy", "extraction alone")
        ax.set_title(f"{dataset}, {EXTRACTORS[extractor].title}")
    axes[0, 0].set_ylabel("Balanced accuracy")
    legend_below(figure, axes[0, 0])
    return figure


def _draw_sweep(ax: Axes, rows: pd.DataFrame, measure: str, baseline: str) -> None:
    for method, look in method_looks(FILTERS).items():
        curve = rows[rows["method"] == method]
        ax.plot(curve["delta"], curve[measure], label=title(method), **look.keywords())
        if f"{measure}_sd" in curve:
            low, high = (curve[measure] + sign * curve[f"{measure}_sd"] for sign in (-1, 1))
            ax.fill_between(curve["delta"], low, high.clip(upper=1), color=look.color, alpha=0.12, lw=0)
    level = rows[rows["method"] == ALL_GENES][measure].item()
    ax.axhline(level, color="black", linestyle="--", linewidth=1, label=baseline)
    ax.set(xlabel="Threshold δ", xticks=rows["delta"].dropna().unique())
    ax.grid(axis="y")
