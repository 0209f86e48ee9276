"""The look that all figures share."""

import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.figure import Figure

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

mpl.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "legend.fontsize": 8,
        "lines.markersize": 4.5,
        "lines.linewidth": 1.3,
        "grid.color": "#E8E8E8",
        "axes.axisbelow": True,
        "text.parse_math": False,  # users' names may hold dollar signs
        "pdf.fonttype": 42,  # editable text, as journals ask
    }
)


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
        looks[step["name"]] = Look(GREY, "x") if method in BASELINES else look(index, seen[method])
        seen[method] += 1
    return looks


def new_figure(
    width: float, height: float, rows: int = 1, columns: int = 1, **options: Any
) -> tuple[Figure, Any]:
    """A figure of this many inches, and its axes as a rows x columns array."""
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def save(figure: Figure, folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    figure.savefig(
        folder / f"{name}.png", dpi=170, metadata={"Software": "genesift"}
    )  # which marks it as ours
    figure.set_layout_engine("none")  # the layout is done, and it is half the cost
    figure.savefig(folder / f"{name}.pdf", metadata={"CreationDate": None})
