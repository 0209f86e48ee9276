"""What the papers' figures share."""

from collections.abc import Iterable, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.typing import LineStyleType

from genesift.figures.style import GREY, Look, look

PUBLISHED, HELD_OUT = "paper's protocol", "held out"
DASHES: dict[str, LineStyleType] = {PUBLISHED: "-", HELD_OUT: "--"}


def looks_in_order(names: Iterable[str]) -> dict[str, Look]:
    """By position: the colours that methods keep across studies repeat within these papers' line-ups."""
    return {name: look(index) for index, name in enumerate(names)}


def legend_below(figure: Figure, ax: Axes, protocols: Sequence[str] = ()) -> None:
    """One legend for all panels, from `ax`, with a key to the dashes of `protocols`."""
    handles, labels = ax.get_legend_handles_labels()
    handles += [Line2D([], [], color=GREY, linestyle=DASHES[protocol]) for protocol in protocols]
    figure.legend(handles, [*labels, *protocols], loc="outside lower center", ncols=len(handles))
