"""A small matrix drawn as shaded, numbered cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import seaborn as sns
from matplotlib.figure import Figure

from genesift.arrays import Floats
from genesift.figures.style import SEQUENTIAL, new_figure

_MOST_NUMBERS = 500
_LETTERS_PER_INCH = 14


def number_grid(
    shades: Floats,
    texts: Sequence[Sequence[str]],
    rows: Sequence[str],
    columns: Sequence[str],
    cell: tuple[float, float] = (0.36, 0.28),
    **colours: Any,
) -> Figure:
    """`cell` is a cell's width and height in inches. Shades run from 0 to 1 unless `colours` say otherwise."""
    widest_row, widest_column = (max(map(len, labels)) / _LETTERS_PER_INCH for labels in (rows, columns))
    is_slanted = widest_column > cell[0]
    width = max(0.6 + widest_row + cell[0] * len(columns), 3.2)
    figure, axes = new_figure(width, 1 + 0.65 * widest_column * is_slanted + cell[1] * len(rows))
    ax = axes[0, 0]
    ax.set_visible(False)  # seaborn would draw it, only to see whether labels collide
    sns.heatmap(
        shades,
        annot=np.array(texts) if shades.size <= _MOST_NUMBERS else None,
        fmt="",
        annot_kws={"fontsize": 8, "in_layout": False},
        xticklabels=False,
        yticklabels=False,
        cbar=False,
        ax=ax,
        **{"cmap": SEQUENTIAL, "vmin": 0, "vmax": 1} | colours,
    )
    slant = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
    ax.set_xticks(np.arange(len(columns)) + 0.5, columns, **slant)
    ax.set_yticks(np.arange(len(rows)) + 0.5, rows)
    ax.tick_params(length=0)
    ax.set_visible(True)
    return figure
