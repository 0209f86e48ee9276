"""Figures of one pipeline's out-of-fold predictions. Scores are (repeats, samples, classes)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from genesift.arrays import Bools, Floats, Ints
from genesift.evaluation.metrics import confusion_matrix, roc_curve
from genesift.figures.grids import number_grid
from genesift.figures.style import PALE_GREY, look, new_figure, shortened


def roc(y: Ints, scores: Floats, classes: Sequence[str]) -> Figure:
    is_binary = len(classes) == 2
    figure, axes = new_figure(4.4 if is_binary else 8, 4.2)
    ax = axes[0, 0]
    for k in [1] if is_binary else range(len(classes)):
        name = f"positive: {shortened(classes[k], 26)}" if is_binary else shortened(classes[k], 26)
        draw_roc(ax, y == k, scores[..., k], name, markevery=[] if is_binary else 0.25, **look(k).keywords())
    ax.set_title("ROC of held-out samples" + ("" if is_binary else ", each class against the rest"))
    if is_binary:
        ax.legend(loc="lower right")
    else:
        figure.legend(loc="outside right center")
    return figure


def draw_roc(ax: Axes, is_positive: Bools, scores: Floats, name: str, **style: Any) -> None:
    """The mean of the repeats' curves."""
    curves = [roc_curve(is_positive, repeat) for repeat in scores]
    grid = np.linspace(0, 1, 401)
    mean = np.mean([np.interp(grid, *curve) for curve in curves], axis=0)
    auc = np.mean([np.trapezoid(true_rate, false_rate) for false_rate, true_rate in curves])
    ax.plot([0, 1], [0, 1], color=PALE_GREY, zorder=0)
    ax.plot(np.append(0, grid), np.append(0, mean), label=f"{name} (AUC {auc:.2f})", **style)
    ax.set(xlabel="False positive rate", ylabel="True positive rate", aspect="equal")


def confusion(y: Ints, scores: Floats, classes: Sequence[str]) -> Figure:
    counts = confusion_matrix(y, scores.argmax(axis=-1), len(classes)).mean(axis=0)
    side = 3.2 + 0.35 * len(classes)
    figure, axes = new_figure(side + 0.3, side)
    number_grid(axes[0, 0], counts, counts / counts.sum(axis=1, keepdims=True), classes, classes, "{:.1f}")
    axes[0, 0].set(xlabel="Predicted class", ylabel="True class", title="Held-out samples, mean over repeats")
    return figure
