"""The look that all figures share."""

import zlib
from collections import Counter
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from genesift.arrays import Floats
from genesift.figures.font import font_families
from genesift.registry import BASELINES, SELECTORS
from genesift.settings import Step

# From Okabe and Ito's and Paul Tol's palettes. A marker always goes with the colour.
COLOURS = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#332288",
    "#999933",
    "#882255",
    "#44AA99",
)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "<", "*", ">", "h")
GREY, PALE_GREY = "#666666", "#DDDDDD"
DIVERGING, SEQUENTIAL = "RdBu_r", "Blues"
NARROW, WIDE = 4.0, 6.8  # inches: a phone's screen or a journal's column, and a page

_DOTS_PER_INCH, _DOTS_IN_A_NOTEBOOK = 170, 110
_LETTERS_PER_INCH, _LETTERS_IN_A_KEY = 15, 8  # in a legend
_MOST_SUSPECTS_NUMBERED = 9
# There are more methods than colours. These would else share one with a method that they are usually drawn beside.
_OTHER_COLOURS = {"pda_rfe": 8, "gain_ratio": 0, "mrmr": 4, "lasso": 7, "shrunken_centroids": 9}

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.titley": 1.0,  # or each drawing searches for a free place
    "figure.titlesize": 9,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "legend.title_fontsize": 8,
    "lines.markersize": 4.5,
    "lines.linewidth": 1.3,
    "grid.color": "#E8E8E8",
    "axes.axisbelow": True,
    "text.parse_math": False,  # users' names may hold dollar signs
    "pdf.fonttype": 42,  # editable text, as journals ask
}


class ShownFigure(Figure):
    """A notebook shows it, even if pyplot was never set up there."""

    def _repr_png_(self) -> bytes:
        self.savefig(png := BytesIO(), format="png", dpi=_DOTS_IN_A_NOTEBOOK)
        return png.getvalue()


class Look(NamedTuple):
    color: str
    marker: str

    def keywords(self) -> dict[str, Any]:
        return self._asdict()


def look(index: int, variant: int = 0) -> Look:
    """The colour and marker of a class or other item, by its position."""
    return Look(COLOURS[index % len(COLOURS)], MARKERS[(index + 3 * variant) % len(MARKERS)])


def selector_looks(selectors: Iterable[Step]) -> dict[str, Look]:
    """A method has the same colour in every study. Its variants differ by marker."""
    looks, seen, methods = {}, Counter[str](), list(SELECTORS)
    for step in selectors:
        method = step["method"]
        index = methods.index(method) if method in methods else zlib.crc32(method.encode())
        own = Look(look(_OTHER_COLOURS.get(method, index)).color, look(index, seen[method]).marker)
        looks[step["name"]] = Look(GREY, "x") if method in BASELINES else own
        seen[method] += 1
    return looks


def new_figure(
    width: float, height: float, rows: int = 1, columns: int = 1, **options: Any
) -> tuple[Figure, Any]:
    """A figure of this many inches, and its axes as a rows x columns array.

    It sets Matplotlib's defaults, so in a user's own process call it inside `rc_context`.
    """
    mpl.rcParams.update(_STYLE | {"font.family": font_families()})
    figure = ShownFigure(figsize=(width, height), dpi=_DOTS_PER_INCH, layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def legend_below(figure: Figure, axes: Iterable[Axes], title: str | None = None) -> None:
    """One legend for all these axes, in as many columns as fit."""
    entries = {
        label: handle for ax in axes for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    columns = int(_LETTERS_PER_INCH * figure.get_figwidth() / (max(map(len, entries)) + _LETTERS_IN_A_KEY))
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=max(columns, 1), title=title)


def scatter_of(count: int) -> Floats:
    """Offsets that keep neighbouring marks apart. Steps of the golden ratio need no random numbers."""
    return 0.7 * ((0.5 + 0.618 * np.arange(count)) % 1 - 0.5)


def ring_suspects(ax: Axes, points: Floats) -> None:
    """If they are few, they get the numbers that the report's table gives them."""
    if len(points):
        ax.plot(*points.T, "o", ms=10, mfc="none", mec="black", mew=0.8, label="suspect sample")
    for number, (x, y) in enumerate(points if len(points) <= _MOST_SUSPECTS_NUMBERED else (), 1):
        ax.annotate(str(number), (x, y), (4, 5), textcoords="offset points", fontsize=8, in_layout=False)


def save(figure: Figure, folder: Path, name: str) -> None:
    """As PNG and PDF. Measuring text is most of the cost, so the layout is worked out once for both."""
    folder.mkdir(parents=True, exist_ok=True)
    canvas = FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)
    canvas.print_png(folder / f"{name}.png", metadata={"Software": "genesift"})
    figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
