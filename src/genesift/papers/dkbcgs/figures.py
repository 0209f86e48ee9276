"""Figures of the kernels and of accuracy."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from genesift.classifiers.rbf_svm import double_rbf
from genesift.figures.classification import draw_roc
from genesift.figures.style import look, new_figure
from genesift.papers.claims import title
from genesift.papers.dkbcgs.tables import SVM, error_curve
from genesift.papers.drawing import HELD_OUT, PUBLISHED, legend_below, looks_in_order
from genesift.papers.runs import Run

_GAMMAS, _WIDE_GAMMA, _SHARE = (0.1, 0.3, 1, 3), 0.03, 0.5  # to show the shapes; the paper's text gives none
_DASHES = ("-", "--", "-.", ":")


def kernel_curves() -> Figure:
    figure, axes = new_figure(7.2, 3.2, 1, 2, sharey=True)
    points = np.linspace(0, np.sqrt(30), 300)[:, None]
    headings = {1.0: "One RBF kernel", _SHARE: f"Two, with γ₂ = {_WIDE_GAMMA} and c = {_SHARE}"}
    for ax, (share, heading) in zip(axes[0], headings.items(), strict=True):
        for index, gamma in enumerate(_GAMMAS):
            values = double_rbf(points, points[:1], gamma, _WIDE_GAMMA, share)
            ax.plot(points**2, values, color=look(index).color, ls=_DASHES[index], label=f"γ₁ = {gamma}")
        ax.set(title=heading, xlabel="Squared distance")
        ax.grid(axis="y")
    axes[0, 0].set_ylabel("Kernel value")
    legend_below(figure, axes[0, 0])
    return figure


def errors_by_genes(published: Mapping[str, Run], held_out: Mapping[str, Run]) -> Figure:
    figure, axes = new_figure(8, 3.5, 1, 2, sharey=True)
    for ax, (protocol, runs) in zip(axes[0], {PUBLISHED: published, HELD_OUT: held_out}.items(), strict=True):
        for role, style in looks_in_order(runs).items():
            ax.plot(error_curve(runs[role]), label=runs[role].name, markevery=7, **style.keywords())
        ax.set(title=protocol.capitalize(), xlabel="Genes")
        ax.grid(axis="y")
    axes[0, 0].set_ylabel("Error rate")
    legend_below(figure, axes[0, 0])
    return figure


def roc_curves(
    best: pd.DataFrame, published: Mapping[str, Run], held_out: Mapping[str, Run], roles: Sequence[str]
) -> Figure:
    """DKBCGS on each of `roles`, and every selector on the first."""
    figure, axes = new_figure(8.2, 8.6, 2, 2)
    counts = best[best["classifier"] == SVM].set_index(["dataset", "selector"])["n_genes"]

    def draw(ax: Axes, run: Run, selector: str, name: str, index: int) -> None:
        count = counts[run.name, selector] if run.outcome.selection_saw_test else run.study["gene_counts"][-1]
        scores = run.scores(selector, int(count), SVM)[..., 1]
        draw_roc(
            ax, run.outcome.y == 1, scores, name, color=look(index).color, ls=_DASHES[index % len(_DASHES)]
        )
        ax.legend(loc="lower right", frameon=True, edgecolor="none", framealpha=1)

    for (left, right), (protocol, runs) in zip(
        axes, {PUBLISHED: published, HELD_OUT: held_out}.items(), strict=True
    ):
        for index, role in enumerate(roles):
            draw(left, runs[role], "dkbcgs", runs[role].name, index)
        first = runs[roles[0]]
        for index, selector in enumerate(first.selectors):
            draw(right, first, selector, title(selector), index)
        left.set_title(f"DKBCGS, {protocol}")
        right.set_title(f"{first.name}, {protocol}")
    return figure
