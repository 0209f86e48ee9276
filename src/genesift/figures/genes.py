"""Figures of a set of genes. Values are z-scores, (samples, genes)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.extractors import PCA
from genesift.figures.networks import spread_out
from genesift.figures.style import DIVERGING, GREY, look, new_figure, shortened

NETWORK_CORRELATION = 0.6
_NETWORK_LINKS = (
    3  # for each gene; markers of one class all correlate, and every link would hide the strong ones
)


def gene_labels(dataset: Dataset, genes: Ints) -> list[str]:
    """Symbols, with the id where there is none or where it is shared."""
    uses = Counter(dataset.symbols[gene] for gene in genes)
    pairs = [(dataset.symbols[gene], dataset.genes[gene]) for gene in genes]
    labels = [
        (f"{symbol} ({name})" if uses[symbol] > 1 else symbol) if symbol else name for symbol, name in pairs
    ]
    return [shortened(label, 30) for label in labels]


def heat_map(z_scores: Floats, y: Ints, classes: Sequence[str], genes: Sequence[str]) -> Figure:
    figure, axes = new_figure(8.5, 1.7 + 0.17 * max(len(genes), 6) + 0.04 * len(classes))
    # Genes that are high in the same class stand together.
    highest_in = np.argmax([z_scores[y == k].mean(axis=0) for k in range(len(classes))], axis=0)
    order = np.argsort(highest_in, kind="stable")
    image = draw_heat_map(axes[0, 0], z_scores[:, order], y, [genes[gene] for gene in order])
    figure.colorbar(
        image, label="z-score", extend="both", shrink=min(1, 20 / len(genes)), aspect=12, pad=0.02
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
    ax.set_yticks(range(len(genes)), genes, fontsize=8)
    ax.set(xticks=[], xlabel=f"{len(y)} samples")
    ax.spines[:].set_visible(False)
    strip = ax.inset_axes((0, 1.01, 1, 0.7 / max(len(genes), 8)))
    colours = ListedColormap([look(k).color for k in range(y.max() + 1)])
    strip.imshow(y[None, order], cmap=colours, aspect="auto", interpolation="none")
    strip.set_axis_off()
    return image


def class_legend(figure: Figure, classes: Sequence[str], place: Any = "outside upper center") -> None:
    patches = [Patch(color=look(k).color) for k in range(len(classes))]
    labels = [shortened(name, 26) for name in classes]
    figure.legend(patches, labels, loc=place, ncols=min(len(classes), 4))


def principal_components(
    matrices: Mapping[str, Floats], y: Ints, classes: Sequence[str], with_means: bool = False
) -> Figure:
    """A plot for each matrix, under its title."""
    figure, axes = new_figure(1.7 + 3.5 * len(matrices), 3.6, 1, len(matrices))
    for ax, (title, z_scores) in zip(axes[0], matrices.items(), strict=True):
        points = PCA(n_components=2).fit_transform(z_scores)
        if points.shape[1] == 1:  # a single gene has no second component
            points = np.column_stack([points, np.zeros(len(y))])
        total = np.einsum("ij,ij->", z_scores, z_scores) / len(y) - (z_scores.mean(axis=0) ** 2).sum()
        shares = points.var(axis=0) / total
        draw_samples(ax, points, y, classes, with_means)
        ax.set(title=title, xlabel=f"PC 1 ({shares[0]:.0%})", ylabel=f"PC 2 ({shares[1]:.0%})")
    axes[0, -1].legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    return figure


def draw_samples(ax: Axes, points: Floats, y: Ints, classes: Sequence[str], with_means: bool = False) -> None:
    for k, name in enumerate(classes):
        own = points[y == k]
        ax.plot(*own.T, ls="", alpha=0.8, mew=0, ms=5.5, label=shortened(name, 26), **look(k).keywords())
        if with_means:
            ax.plot(*own.mean(axis=0), marker=look(k).marker, color="black", ms=8, zorder=3)


def selection_frequency(frequencies: Floats, genes: Sequence[str], colour: str) -> Figure:
    figure, axes = new_figure(5, 0.9 + 0.18 * max(len(genes), 8))
    order, ax = np.argsort(-frequencies, kind="stable"), axes[0, 0]
    ax.barh(range(len(genes)), frequencies[order], color=colour, height=0.7)
    ax.set_yticks(range(len(genes)), [genes[gene] for gene in order], fontsize=8)
    ax.set(xlim=(0, 1), ylim=(len(genes) - 0.4, -0.6), xlabel="Share of folds that chose the gene")
    ax.grid(axis="x")
    return figure


def coexpression_network(z_scores: Floats, genes: Sequence[str]) -> Figure:
    correlations = z_scores.T @ z_scores / (len(z_scores) - 1)
    graph = nx.empty_graph(len(genes))
    for gene, strengths in enumerate(np.abs(correlations - np.diag(correlations.diagonal()))):
        closest = np.argsort(-strengths)[:_NETWORK_LINKS]
        graph.add_edges_from((gene, other) for other in closest if strengths[other] >= NETWORK_CORRELATION)
    places = spread_out(graph)

    side = min(2.6 + 0.1 * len(genes), 7)
    figure, axes = new_figure(side * 1.45, side)
    ax = axes[0, 0]
    styles: dict[bool, tuple[str, Any]] = {True: (look(3).color, "-"), False: (look(0).color, "--")}
    for pair in graph.edges:
        colour, dashes = styles[bool(correlations[pair] > 0)]
        width = 0.4 + 5 * (abs(correlations[pair]) - NETWORK_CORRELATION)
        ax.plot(*places[list(pair)].T, color=colour, linestyle=dashes, linewidth=width, alpha=0.6)
    box = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": GREY, "linewidth": 0.5}
    for (x, y), name in zip(places, genes, strict=True):
        ax.text(x, y, name, ha="center", va="center", fontsize=8, bbox=box)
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
