"""Figures of a set of genes. Values are z-scores, (samples, genes)."""

from collections.abc import Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from scipy.linalg import eigh

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.figures.labels import gene_names, legible
from genesift.figures.networks import spread_out
from genesift.figures.style import (
    DIVERGING,
    GREY,
    NARROW,
    WIDE,
    legend_below,
    look,
    new_figure,
    ring_suspects,
)

NETWORK_CORRELATION = 0.6
_NETWORK_LINKS = (
    3  # for each gene; a class's markers all correlate, and every link would hide the strong ones
)
_NO_ROWS = np.empty(0, dtype=int)


def gene_labels(dataset: Dataset, genes: Ints) -> list[str]:
    return legible(gene_names(dataset, genes), "Gene", 30)


def heat_map(
    z_scores: Floats, y: Ints, classes: Sequence[str], genes: Sequence[str], suspects: Ints
) -> Figure:
    figure, axes = new_figure(WIDE, 1 + 0.15 * max(len(genes), 8) + 0.045 * len(classes))
    ax = axes[0, 0]
    # Genes that are high in the same class stand together.
    highest_in = np.argmax([z_scores[y == k].mean(axis=0) for k in range(len(classes))], axis=0)
    order = np.argsort(highest_in, kind="stable")
    image = draw_heat_map(ax, z_scores[:, order], y, [genes[gene] for gene in order])
    if len(suspects):
        ax.set_xticks(np.argsort(y, kind="stable").argsort()[suspects], "▲" * len(suspects))
        ax.tick_params("x", length=0, pad=1)
        ax.set_xlabel(f"{len(y):,} samples; ▲ marks a suspect")
    shrink = min(1, 20 / len(genes))
    figure.colorbar(
        image, label="z-score", extend="both", ticks=[-2, 0, 2], shrink=shrink, aspect=12, pad=0.02
    )
    class_legend(figure, classes)
    return figure


def draw_heat_map(
    ax: Axes, z_scores: Floats, y: Ints, genes: Sequence[str], order: Ints | None = None
) -> AxesImage:
    """Genes in rows, and samples in columns in `order` or by class, under a strip of the classes' colours."""
    if order is None:
        order = np.argsort(y, kind="stable")
        for boundary in np.cumsum(np.bincount(y))[:-1]:
            ax.axvline(boundary - 0.5, color="black", linewidth=0.8)
    image = ax.imshow(
        z_scores[order].T, cmap=DIVERGING, vmin=-2.5, vmax=2.5, aspect="auto", interpolation="none"
    )
    ax.set_yticks(range(len(genes)), genes)
    ax.tick_params(length=0)
    ax.set(xticks=[], xlabel=f"{len(y):,} samples")
    ax.spines[:].set_visible(False)
    strip = ax.inset_axes((0, 1.01, 1, 0.7 / max(len(genes), 8)))
    colours = ListedColormap([look(k).color for k in range(y.max() + 1)])
    strip.imshow(y[None, order], cmap=colours, aspect="auto", interpolation="none")
    strip.set_axis_off()
    return image


def class_legend(figure: Figure, classes: Sequence[str], place: Any = "outside upper center") -> None:
    patches = [Patch(color=look(k).color) for k in range(len(classes))]
    figure.legend(patches, legible(classes, "Class"), loc=place, ncols=min(len(classes), 4))


def principal_components(
    matrices: Mapping[str, Floats],
    y: Ints,
    classes: Sequence[str],
    with_means: bool = False,
    suspects: Ints = _NO_ROWS,
) -> Figure:
    """A plot for each matrix, under its title."""
    figure, axes = new_figure(WIDE / 2 * len(matrices), 3.3 + 0.04 * len(classes), 1, len(matrices))
    for ax, (title, z_scores) in zip(axes[0], matrices.items(), strict=True):
        points, shares = first_components(z_scores)
        draw_samples(ax, points, y, classes, with_means)
        ring_suspects(ax, points[suspects])
        ax.set(title=title, xlabel=f"PC 1 ({shares[0]:.0%})", ylabel=f"PC 2 ({shares[1]:.0%})")
        ax.locator_params(nbins=4)
    legend_below(figure, axes[0, :1])
    return figure


def first_components(values: Floats) -> tuple[Floats, Floats]:
    """The samples' places on two principal components, and the share of the variance in each."""
    centred = values - values.mean(axis=0)
    is_wide = centred.shape[1] > len(centred) or centred.shape[1] == 1
    products = centred @ centred.T if is_wide else centred.T @ centred
    squares, vectors = eigh(products, subset_by_index=(len(products) - 2, len(products) - 1))
    squares = np.where(squares > 1e-12 * squares[-1], squares, 0)
    points = vectors * np.sqrt(squares) if is_wide else centred @ vectors
    points *= np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])  # the solver's signs are arbitrary
    return points[:, ::-1], squares[::-1] / (products.trace() or 1)


def draw_samples(ax: Axes, points: Floats, y: Ints, classes: Sequence[str], with_means: bool = False) -> None:
    size = 5.5 if len(y) <= 300 else 3
    for k, name in enumerate(legible(classes, "Class")):
        own = points[y == k]
        ax.plot(*own.T, ls="", alpha=0.8, mew=0, ms=size, label=name, **look(k).keywords())
        if with_means:
            ax.plot(*own.mean(axis=0), marker=look(k).marker, color="black", ms=8, zorder=3)


def selection_frequency(frequencies: Floats, genes: Sequence[str], is_reference: Sequence[bool]) -> Figure:
    figure, axes = new_figure(NARROW, 0.7 + 0.16 * max(len(genes), 8))
    order, ax = np.argsort(-frequencies, kind="stable"), axes[0, 0]
    colours = np.where(is_reference, GREY, look(0).color)[order]
    ax.barh(range(len(genes)), frequencies[order], color=colours, height=0.7, in_layout=False)
    ax.set_yticks(range(len(genes)), [genes[gene] for gene in order])
    ax.set(xlim=(0, 1), ylim=(len(genes) - 0.4, -0.6), xlabel="Share of folds that chose the gene")
    ax.set_xticks([0, 0.5, 1])
    ax.tick_params("y", length=0)
    ax.grid(axis="x")
    return figure


def coexpression_network(z_scores: Floats, genes: Sequence[str]) -> Figure:
    centred = z_scores - z_scores.mean(axis=0)
    units = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-12)
    correlations = units.T @ units
    graph = nx.empty_graph(len(genes))
    for gene, strengths in enumerate(np.abs(correlations - np.diag(correlations.diagonal()))):
        closest = np.argsort(-strengths)[:_NETWORK_LINKS]
        graph.add_edges_from((gene, other) for other in closest if strengths[other] >= NETWORK_CORRELATION)
    places = spread_out(graph)

    width = min(max(NARROW, np.sqrt(len(genes)) * max(1, 0.09 * max(map(len, genes)))), WIDE)
    figure, axes = new_figure(width, 0.8 * width)
    ax, pairs = axes[0, 0], np.array(graph.edges, dtype=int).reshape(-1, 2)
    strengths = correlations[*pairs.T]
    styles: dict[int, tuple[str, Any]] = {1: (look(3).color, "-"), -1: (look(0).color, "--")}
    for sign, (colour, dashes) in styles.items():
        if (own := sign * strengths > 0).any():
            widths = 0.4 + 5 * (abs(strengths[own]) - NETWORK_CORRELATION)
            lines = list(places[pairs[own]])
            ax.add_collection(LineCollection(lines, colors=colour, linestyles=dashes, lw=widths, alpha=0.6))
    box = {"boxstyle": "square,pad=0.25", "facecolor": "white", "edgecolor": GREY, "linewidth": 0.5}
    for (x, y), name in zip(places, genes, strict=True):
        ax.text(x, y, name, ha="center", va="center", fontsize=8, bbox=box, in_layout=False)
    ax.set(xlim=(-0.15, 1.15), ylim=(-0.08, 1.08))
    ax.set_axis_off()
    keys = [Line2D([], [], color=colour, linestyle=dashes) for colour, dashes in styles.values()]
    figure.legend(
        keys,
        [f"r ≥ {NETWORK_CORRELATION}", f"r ≤ -{NETWORK_CORRELATION}"],
        loc="outside lower center",
        ncols=2,
    )
    return figure
