"""Figures of a set of genes. Values are z-scores, (samples, genes)."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import ScaledTranslation
from scipy.linalg import eigh

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.figures.colourings import Colouring
from genesift.figures.labels import gene_names, legible
from genesift.figures.networks import spread_out
from genesift.figures.style import (
    DIVERGING,
    GREY,
    NARROW,
    PALE_GREY,
    WIDE,
    legend_below,
    look,
    new_figure,
    ring_suspects,
    scatter_of,
)

NETWORK_CORRELATION = 0.6
_NETWORK_LINKS = (
    3  # for each gene; a class's markers all correlate, and every link would hide the strong ones
)
_STRIP = 0.16  # inches, as is a line of a key
_MARK_DROP = 0.07  # inches from the heat map to the middle of a suspect's mark
_LETTERS_PER_INCH, _LETTERS_IN_A_PATCH = 12, 6  # of a key, which has part of the width
_NO_ROWS = np.empty(0, dtype=int)


def gene_labels(dataset: Dataset, genes: Ints) -> list[str]:
    return legible(gene_names(dataset, genes), "Gene", 30)


def heat_map(
    z_scores: Floats, genes: Sequence[str], colourings: Sequence[Colouring], suspects: Ints
) -> Figure:
    """Samples stand in the order of the first colouring, the outcome. Each colouring has a strip and a key."""
    outcome, key_heights = colourings[0], [_key_height(own, WIDE) for own in colourings]
    heights = [_STRIP * len(colourings), 0.15 * max(len(genes), 8), *key_heights]
    figure, axes = new_figure(WIDE, 0.5 + sum(heights), len(heights), height_ratios=heights)
    strips, ax, *keys = axes[:, 0]
    # Genes that are high in the same samples stand together.
    highest_in = np.argmax(
        [z_scores[outcome.codes == k].mean(axis=0) for k in range(len(outcome.names))], axis=0
    )
    rows = np.argsort(highest_in, kind="stable")
    order = outcome.order
    if outcome.ranks is None:
        luck = np.random.default_rng(0).random(len(order))  # the rows' own order follows one gene's values
        order = np.lexsort([luck, *(own.codes for own in reversed(colourings))])
    image = _draw_values(ax, z_scores[np.ix_(order, rows)], [genes[gene] for gene in rows])
    for boundary in np.cumsum(np.bincount(outcome.codes))[:-1]:
        ax.axvline(boundary - 0.5, color="black", linewidth=0.8)
    if len(suspects):
        _mark_below(ax, order.argsort()[suspects])
        ax.set_xlabel(f"{len(order):,} samples; ▲ marks a suspect", labelpad=13)
    shrink = min(1, 20 / len(genes))
    figure.colorbar(
        image, label="z-score", extend="both", ticks=[-2, 0, 2], shrink=shrink, aspect=12, pad=0.02
    )

    palettes = [_palette(own, colourings[:number]) for number, own in enumerate(colourings)]
    strips.imshow(
        [to_rgba_array(p)[own.codes[order]] for p, own in zip(palettes, colourings, strict=True)],
        aspect="auto",
        interpolation="none",
    )
    strips.hlines(np.arange(1, len(colourings)) - 0.5, -0.5, len(order) - 0.5, color="white")
    strips.set_yticks(range(len(colourings)), [own.title for own in colourings])
    strips.set_xticks([])
    strips.tick_params(length=0)
    strips.spines[:].set_visible(False)
    for key, own, palette in zip(keys, colourings, palettes, strict=True):
        _draw_key(key, own, palette, WIDE)
    return figure


def _mark_below(ax: Axes, places: Ints) -> None:
    """As one line's markers, since a tick for each of hundreds would take seconds."""
    below = ax.get_xaxis_transform() + ScaledTranslation(0, -_MARK_DROP, ax.figure.dpi_scale_trans)
    marks = Line2D(
        places, np.zeros(len(places)), ls="", marker="^", ms=6, mew=0, color="black", clip_on=False
    )
    marks.set(transform=below, in_layout=False)
    ax.add_artist(marks)


def _palette(colouring: Colouring, earlier: Sequence[Colouring]) -> list[str]:
    """It goes on from the earlier colourings' colours. The last, for a negative code, is grey."""
    first = sum(len(own.names) for own in earlier)
    return [*(look(first + k).color for k in range(len(colouring.names))), PALE_GREY]


def _key_columns(colouring: Colouring, width: float) -> int:
    widths, room = (
        [len(name) + _LETTERS_IN_A_PATCH for name in _key_names(colouring)],
        _LETTERS_PER_INCH * width,
    )
    return len(widths) if sum(widths) <= room else max(int(room / max(widths)), 1)


def _key_names(colouring: Colouring) -> list[str]:
    return colouring.names + (["other or unknown"] if (colouring.codes < 0).any() else [])


def _key_height(colouring: Colouring, width: float) -> float:
    return 0.06 + _STRIP * ceil(len(_key_names(colouring)) / _key_columns(colouring, width))


def _draw_key(ax: Axes, colouring: Colouring, palette: Sequence[str], width: float) -> None:
    names, patches = _key_names(colouring), [Patch(color=colour) for colour in palette]
    spacing = {
        "handlelength": 1,
        "columnspacing": 1.2,
        "borderaxespad": 0,
        "borderpad": 0,
        "labelspacing": 0.3,
    }
    key = ax.legend(
        patches[: len(names)], names, loc="center left", ncols=_key_columns(colouring, width), **spacing
    )
    key.set_in_layout(False)
    ax.set_axis_off()
    ax.text(-0.015, 0.5, colouring.title, ha="right", va="center", fontsize=8, in_layout=False)


def _draw_values(ax: Axes, z_scores: Floats, genes: Sequence[str]) -> AxesImage:
    image = ax.imshow(z_scores.T, cmap=DIVERGING, vmin=-2.5, vmax=2.5, aspect="auto", interpolation="none")
    image.set_interpolation_stage("data")  # the same picture, without colours as floats for every dot
    ax.set_yticks(range(len(genes)), genes)
    ax.tick_params(length=0)
    ax.set(xticks=[], xlabel=f"{len(z_scores):,} samples")
    ax.spines[:].set_visible(False)
    return image


def values_by_outcome(values: Floats, genes: Sequence[str], outcome: Colouring, unit: str) -> Figure:
    """A plot for each gene, with every sample, and each colour's quartiles."""
    n_columns = min(len(genes), max(int(WIDE / (0.75 + 0.2 * len(outcome.names))), 1))
    n_rows = ceil(len(genes) / n_columns)
    figure, axes = new_figure(max(NARROW, min(WIDE, 2 * n_columns)), 0.6 + 1.35 * n_rows, n_rows, n_columns)
    for ax, gene, own in zip(axes.flat, genes, values.T, strict=False):
        for k, name in enumerate(outcome.names):
            levels = np.sort(own[outcome.codes == k])
            places, size = k + scatter_of(len(levels)), 3 if len(values) <= 300 else 1.8
            ax.plot(places, levels, ls="", ms=size, mew=0, alpha=0.7, label=name, **look(k).keywords())
            low, middle, high = np.quantile(levels, (0.25, 0.5, 0.75))
            cross = k + np.array([0, 0, 0, -0.3, 0.3]), [low, high, middle, middle, middle]
            ax.plot(*cross, color="black", lw=1, zorder=3)  # so that all the marks below can be one picture
        ax.set_title(gene, fontsize=8)
        ax.set_xticks([])
        ax.locator_params("y", nbins=3)
    for ax in axes.flat[len(genes) :]:
        ax.set_axis_off()
    figure.supylabel(unit, fontsize=9)
    legend_below(figure, axes.flat[:1], outcome.title)
    return figure


def components_by_columns(z_scores: Floats, colourings: Sequence[Colouring], title: str) -> Figure:
    """One set of principal components, coloured by each column in turn. The first colouring is left out."""
    columns, (points, shares) = colourings[1:], first_components(z_scores)
    n_columns, width = min(len(columns), 2), WIDE if len(columns) > 1 else NARROW + 1
    n_rows = ceil(len(columns) / n_columns)
    key_height = max(_key_height(own, width / n_columns) for own in columns)
    figure, axes = new_figure(
        width,
        0.2 + n_rows * (3 + key_height),
        2 * n_rows,
        n_columns,
        height_ratios=(2.4, key_height) * n_rows,
    )
    for ax in axes.flat:
        ax.set_axis_off()
    for number, (own, ax, key) in enumerate(zip(columns, axes[::2].flat, axes[1::2].flat, strict=False), 1):
        palette = _palette(own, colourings[:number])
        ax.scatter(
            *points.T, s=22 if len(points) <= 300 else 8, c=np.array(palette)[own.codes], lw=0, alpha=0.8
        )
        ax.set_axis_on()
        ax.set(title=f"By {own.title}", xlabel=f"PC 1 ({shares[0]:.0%})", ylabel=f"PC 2 ({shares[1]:.0%})")
        ax.locator_params(nbins=4)
        _draw_key(key, own._replace(title=""), palette, width / n_columns)
    figure.suptitle(title)
    return figure


def draw_heat_map(
    ax: Axes, z_scores: Floats, y: Ints, genes: Sequence[str], order: Ints | None = None
) -> AxesImage:
    """Genes in rows, and samples in columns in `order` or by class, under a strip of the classes' colours."""
    if order is None:
        order = np.argsort(y, kind="stable")
        for boundary in np.cumsum(np.bincount(y))[:-1]:
            ax.axvline(boundary - 0.5, color="black", linewidth=0.8)
    image = _draw_values(ax, z_scores[order], genes)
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
    key: str | None = None,
) -> Figure:
    """A plot for each matrix, under its title."""
    figure, axes = new_figure(WIDE / 2 * len(matrices), 3.3 + 0.04 * len(classes), 1, len(matrices))
    for ax, (title, z_scores) in zip(axes[0], matrices.items(), strict=True):
        points, shares = first_components(z_scores)
        draw_samples(ax, points, y, classes, with_means)
        ring_suspects(ax, points[suspects])
        ax.set(title=title, xlabel=f"PC 1 ({shares[0]:.0%})", ylabel=f"PC 2 ({shares[1]:.0%})")
        ax.locator_params(nbins=4)
    legend_below(figure, axes[0, :1], key)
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
