"""What the papers' figures share."""

from collections.abc import Iterable, Sequence
from math import ceil

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.typing import LineStyleType

from genesift.figures.style import GREY, Look, look

PUBLISHED, HELD_OUT = "paper's protocol", "held out"
DASHES: dict[str, LineStyleType] = {PUBLISHED: "-", HELD_OUT: "--"}
_LETTERS_PER_INCH = 15.5  # in a legend, where an entry's key is as wide as 7


def looks_in_order(names: Iterable[str]) -> dict[str, Look]:
    """By position: the colours that methods keep across studies repeat within these papers' line-ups."""
    return {name: look(index) for index, name in enumerate(names)}


def legend_below(figure: Figure, ax: Axes, protocols: Sequence[str] = ()) -> None:
    """One legend for all panels, from `ax`, with a key to the dashes of `protocols`."""
    handles, labels = ax.get_legend_handles_labels()
    handles += [Line2D([], [], color=GREY, linestyle=DASHES[protocol]) for protocol in protocols]
    labels += protocols
    n_rows = ceil(sum(len(label) + 7 for label in labels) / (_LETTERS_PER_INCH * figure.get_figwidth()))
    figure.legend(handles, labels, loc="outside lower center", ncols=ceil(len(labels) / n_rows))
