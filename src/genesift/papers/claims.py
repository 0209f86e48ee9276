"""A paper's claim beside our measurement, and the verdict."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from genesift.papers.runs import Run
from genesift.registry import SELECTORS

REPRODUCED, NOT_REPRODUCED, NO_DATA = VERDICTS = ("reproduced", "not reproduced", "no data")
TOLERANCE = 0.03  # in accuracy
_ROUNDING = 1e-9


class Claim(NamedTuple):
    claim: str
    published: str
    measured: str
    verdict: str
    unbiased: str  # the same measurement without what flatters in the paper's protocol
    datasets: str
    criterion: str
    source: str  # the place in the paper


def judge(
    statement: Mapping[str, Any],
    measured: str = "",
    holds: bool | None = None,
    runs: Sequence[Run] = (),
    unbiased: str = "",
) -> Claim:
    """`statement` is an entry of a paper's `claims`. A measurement on a stand-in is shown but decides nothing."""
    if holds is None or "needs" in statement or any(run.is_stand_in for run in runs):
        verdict = NO_DATA
    else:
        verdict = REPRODUCED if holds else NOT_REPRODUCED
    suffix = f", standing in for {statement['needs']}" if runs and "needs" in statement else ""
    return Claim(
        claim=statement["claim"],
        published=statement["published"],
        measured=measured,
        verdict=verdict,
        unbiased=unbiased,
        datasets=", ".join(run.name for run in runs) + suffix,
        criterion=f"Needs {statement['needs']}." if "needs" in statement else statement["criterion"],
        source=statement["source"],
    )


def is_near(measured: float, published: float) -> bool:
    return abs(measured - published) <= TOLERANCE + _ROUNDING


def is_ahead(ours: Any, theirs: Any) -> Any:
    """A tie is no lead, whatever order the two were summed in."""
    return ours > theirs + _ROUNDING


def lead(
    table: pd.DataFrame, selector: str, pattern: str = "{:.2f}", lowest: bool = False
) -> tuple[str, bool]:
    """In words, how `selector` stands against each row's best other column; and whether it is never behind."""
    merits = -table if lowest else table
    rivals = merits.drop(columns=selector)
    words = listed(
        f"{case} {pattern.format(table[selector][case])} against {pattern.format(table[rival][case])} ({title(rival)})"
        for case, rival in rivals.idxmax(axis=1).items()
    )
    return words, not is_ahead(rivals.max(axis=1), merits[selector]).any()


def listed(items: Iterable[str]) -> str:
    return "; ".join(items)


def title(selector: str) -> str:
    return SELECTORS[selector].title
