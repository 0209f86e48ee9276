"""A small matrix drawn as shaded, numbered cells."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from genesift.arrays import Floats
from genesift.figures.style import SEQUENTIAL, shortened


def number_grid(
    ax: Axes, numbers: Floats, shades: Floats, rows: Sequence[str], columns: Sequence[str], pattern: str
) -> None:
    """`shades` run from 0 to 1."""
    ax.imshow(shades, cmap=SEQUENTIAL, vmin=0, vmax=1)
    for (row, column), number in np.ndenumerate(numbers):
        colour = "white" if shades[row, column] > 0.6 else "black"
        text = ax.text(
            column, row, pattern.format(number), ha="center", va="center", color=colour, fontsize=8
        )
        text.set_in_layout(False)
    ax.set_yticks(range(len(rows)), [shortened(name, 26) for name in rows])
    labels = [shortened(name, 26) for name in columns]
    ax.set_xticks(range(len(columns)), labels, rotation=40, ha="right", rotation_mode="anchor")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
