"""What the papers' figures share."""

from collections.abc import Iterable, Sequence
from math import ceil

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.typing import LineStyleType

from genesift.figures.style import GREY, Look, look, selector_looks

PUBLISHED, HELD_OUT = "paper's protocol", "held out"
DASHES: dict[str, LineStyleType] = {PUBLISHED: "-", HELD_OUT: "--"}
_LETTERS_PER_INCH = 15.5  # in a legend, where an entry's key is as wide as 7


def method_looks(methods: Iterable[str]) -> dict[str, Look]:
    """The colours and markers that selectors have in every study."""
    return selector_looks([{"name": method, "method": method, "parameters": {}} for method in methods])


def looks_in_order(names: Iterable[str]) -> dict[str, Look]:
    """For what is no selector."""
    return {name: look(index) for index, name in enumerate(names)}


def legend_below(figure: Figure, ax: Axes, protocols: Sequence[str] = ()) -> None:
    """One legend for all panels, from `ax`, with a key to the dashes of `protocols`."""
    handles, labels = ax.get_legend_handles_labels()
    handles += [Line2D([], [], color=GREY, linestyle=DASHES[protocol]) for protocol in protocols]
    labels += protocols
    n_rows = ceil(sum(len(label) + 7 for label in labels) / (_LETTERS_PER_INCH * figure.get_figwidth()))
    figure.legend(handles, labels, loc="outside lower center", ncols=ceil(len(labels) / n_rows))
