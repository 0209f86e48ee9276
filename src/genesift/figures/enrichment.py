"""Figures of enrichment results."""

from collections.abc import Sequence

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from genesift.arrays import Floats
from genesift.enrichment.results import MAP_JACCARD, SIGNIFICANCE
from genesift.figures.networks import spread_out
from genesift.figures.style import GREY, new_figure, shortened

_DOT_PLOT_TERMS = 20


def dot_plot(table: pd.DataFrame, gene_lists: Sequence[str], title: str) -> Figure:
    """The best terms of any gene list, across all lists."""
    terms = table.sort_values("p_value", kind="stable")["term"].unique()[:_DOT_PLOT_TERMS].tolist()
    shown = table[table["term"].isin(terms)]
    figure, axes = new_figure(5.6 + 0.32 * len(gene_lists), 2 + 0.22 * max(len(terms), 8))
    ax = axes[0, 0]
    places = np.column_stack([shown["selector"].map(gene_lists.index), shown["term"].map(terms.index)])
    largest = shown["overlap"].max()
    _draw_terms(
        figure,
        ax,
        places,
        150 * shown["overlap"].to_numpy() / largest,
        shown["p_bh"].to_numpy(),
        largest,
        150,
    )
    ax.set_yticks(range(len(terms)), [_readable(term, 55) for term in terms], fontsize=8)
    labels = [shortened(name, 24) for name in gene_lists]
    ax.set_xticks(range(len(labels)), labels, rotation=40, ha="right", rotation_mode="anchor")
    ax.set(xlim=(-0.6, len(labels) - 0.4), ylim=(len(terms) - 0.4, -0.6), title=title)
    ax.grid()
    return figure


def term_map(graph: nx.Graph, title: str) -> Figure:
    """Nodes are numbered, since terms' names are too long to stand beside them."""
    figure, axes = new_figure(10, 5.2, 1, 2, width_ratios=(3, 2))
    ax, key = axes[0]
    terms, places = pd.DataFrame([values for _, values in graph.nodes(data=True)]), spread_out(graph)
    place_of, largest = dict(zip(graph, places, strict=True)), terms["overlap"].max()
    for first, second, jaccard in graph.edges(data="jaccard"):
        ax.plot(
            *np.transpose([place_of[first], place_of[second]]),
            color="#BBBBBB",
            linewidth=3 * jaccard,
            zorder=1,
        )
    _draw_terms(
        figure,
        ax,
        places,
        420 * terms["overlap"].to_numpy() / largest,
        terms["p_bh"].to_numpy(),
        largest,
        420,
    )
    for number, (term, place) in enumerate(place_of.items(), start=1):
        ax.annotate(str(number), place, xytext=(9, 8), textcoords="offset points", fontsize=8)
        key.text(0, 1 - number / 26, f"{number:>2}  {_readable(term, 56)}", fontsize=8).set_in_layout(False)
    ax.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06))
    figure.suptitle(f"{title} (lines join terms whose Jaccard index is {MAP_JACCARD} or more)", fontsize=10)
    ax.set_axis_off()
    key.set_axis_off()
    return figure


def _draw_terms(
    figure: Figure, ax: Axes, places: Floats, areas: Floats, p_bh: Floats, most: int, area: float
) -> None:
    """Dots whose area shows the overlap. Only significant ones are filled."""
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
        figure.colorbar(dots, ax=ax, label="-log10 p (Benjamini-Hochberg)", shrink=0.55)
    keys = [
        Line2D([], [], ls="", marker="o", color=GREY, ms=np.sqrt(area)),
        Line2D([], [], ls="", marker="o", color=GREY, mfc="white", ms=7),
    ]
    labels = [f"overlap of {most} genes (area is proportional)", "not significant"]
    figure.legend(keys, labels, loc="outside lower center", ncols=2, borderpad=0.9)


def _readable(term: str, most: int) -> str:
    return shortened(
        term.removeprefix("GO_").replace("_", " ").capitalize() if term.isupper() else term, most
    )
