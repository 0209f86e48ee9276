"""Figures of enrichment results."""

from collections.abc import Mapping

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from genesift.arrays import Floats
from genesift.enrichment.results import MAP_JACCARD, SIGNIFICANCE, best_terms
from genesift.figures.labels import term_labels
from genesift.figures.networks import spread_out
from genesift.figures.style import GREY, new_figure
from genesift.wording import counted


def dot_plot(table: pd.DataFrame, gene_lists: Mapping[str, str]) -> Figure:
    """The best terms of any gene list, across all lists. `gene_lists` has a label for each."""
    terms, lists = best_terms(table), list(gene_lists)
    shown = table[table["term"].isin(terms)]
    figure, axes = new_figure(4.6 + 0.24 * max(len(lists), 4), 1.4 + 0.2 * max(len(terms), 8))
    ax = axes[0, 0]
    places = np.column_stack([shown["selector"].map(lists.index), shown["term"].map(terms.index)])
    _draw_terms(figure, ax, places, shown, area=130)
    ax.set_yticks(range(len(terms)), term_labels(terms).values())
    ax.set_xticks(range(len(lists)), gene_lists.values(), rotation=40, ha="right", rotation_mode="anchor")
    ax.set(xlim=(-0.6, len(lists) - 0.4), ylim=(len(terms) - 0.4, -0.6))
    ax.tick_params(length=0)
    ax.grid()
    return figure


def term_map(graph: nx.Graph, title: str) -> Figure:
    """Nodes are numbered, since terms' names are too long to stand beside them."""
    figure, axes = new_figure(7.6, 4.6, 1, 2, width_ratios=(1, 1.15))
    ax, key = axes[0]
    places = spread_out(graph)
    place_of, edges = dict(zip(graph, places, strict=True)), list(graph.edges(data="jaccard"))
    lines = [(place_of[first], place_of[second]) for first, second, _ in edges]
    widths = [3 * jaccard for *_, jaccard in edges]
    ax.add_collection(LineCollection(lines, colors="#BBBBBB", linewidths=widths, zorder=1))
    _draw_terms(figure, ax, places, pd.DataFrame([values for _, values in graph.nodes(data=True)]), area=260)
    for number, (place, label) in enumerate(zip(places, term_labels(graph).values(), strict=True), start=1):
        ax.text(*place + 0.03, str(number), fontsize=8, in_layout=False)
        key.text(0.03, 1 - number / max(len(graph), 25), f"{number}  {label}", fontsize=8, in_layout=False)
    ax.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06))
    figure.suptitle(f"{title}\nLines join terms whose Jaccard index is {MAP_JACCARD} or more")
    ax.set_axis_off()
    key.set_axis_off()
    return figure


def _draw_terms(figure: Figure, ax: Axes, places: Floats, terms: pd.DataFrame, area: float) -> None:
    """Dots whose area shows the overlap. Only significant ones are filled."""
    most, p_bh = terms["overlap"].max(), terms["p_bh"].to_numpy()
    areas = area * terms["overlap"].to_numpy() / most
    significant, (x, y) = p_bh < SIGNIFICANCE, places.T
    ax.scatter(
        x[~significant],
        y[~significant],
        s=areas[~significant],
        c="white",
        edgecolors=GREY,
        linewidths=0.7,
        zorder=2,
    )
    if significant.any():
        strength = -np.log10(np.maximum(p_bh[significant], 1e-300))
        limits = {"vmin": -np.log10(SIGNIFICANCE), "vmax": max(strength.max(), 2)}
        dots = ax.scatter(
            x[significant],
            y[significant],
            s=areas[significant],
            c=strength,
            cmap="viridis_r",
            zorder=3,
            **limits,
        )
        figure.colorbar(dots, ax=ax, label="-log10 adjusted p", shrink=0.55)
    keys = [
        Line2D([], [], ls="", marker="o", color=GREY, ms=np.sqrt(area)),
        Line2D([], [], ls="", marker="o", color=GREY, mfc="white", ms=7),
    ]
    labels = [f"overlap of {counted(most, 'gene')} (area is proportional)", "not significant"]
    figure.legend(keys, labels, loc="outside lower center", ncols=2, borderpad=0.9)
