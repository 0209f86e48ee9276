"""A paper's claim beside our measurement, and the verdict."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from genesift.papers.runs import Run
from genesift.registry import SELECTORS

REPRODUCED, NOT_REPRODUCED, UNDECIDED, NO_DATA = "reproduced", "not reproduced", "undecided", "no data"
TOLERANCE = 0.03  # between an accuracy and the published one
LEAST_LEAD = 0.01  # in accuracy, where it is about one sample
_AGREEMENT = 0.8  # the share of seeds that settles a verdict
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
    is_central: bool
    n_seeds: int = 1
    share_of_seeds: float | None = None  # on which it holds, if several were tried


def judge(
    statement: Mapping[str, Any],
    measured: str = "",
    holds: bool | None = None,
    runs: Sequence[Run] = (),
    unbiased: str = "",
) -> Claim:
    """`statement` is an entry of a paper's `claims`, and `holds` is None if the measurement cannot decide.

    A measurement on a stand-in is shown but decides nothing.
    """
    if "needs" in statement or any(run.is_stand_in for run in runs):
        verdict = NO_DATA
    else:
        verdict = UNDECIDED if holds is None else REPRODUCED if holds else NOT_REPRODUCED
    return Claim(
        claim=statement["claim"],
        published=statement["published"],
        measured=measured,
        verdict=verdict,
        unbiased=unbiased,
        datasets=", ".join(run.name for run in runs),
        criterion=f"Needs {statement['needs']}." if "needs" in statement else statement["criterion"],
        source=statement["source"],
        is_central=statement.get("central", False),
    )


def over_seeds(trials: Iterable[Iterable[Claim]]) -> Iterator[Claim]:
    """From the claims as judged with each seed: the first seed's measurements, and the verdict of them all."""
    by_claim: dict[str, list[Claim]] = {}
    for trial in trials:
        for claim in trial:
            by_claim.setdefault(claim.claim, []).append(claim)
    for first, *others in by_claim.values():
        if not others or first.verdict == NO_DATA:
            yield first
            continue
        verdicts = [claim.verdict for claim in (first, *others)]
        holding, failing = (verdicts.count(kind) / len(verdicts) for kind in (REPRODUCED, NOT_REPRODUCED))
        if reaches(holding, _AGREEMENT):
            verdict = REPRODUCED
        else:
            verdict = NOT_REPRODUCED if failing > 0.5 and reaches(1 - holding, _AGREEMENT) else UNDECIDED
        yield first._replace(verdict=verdict, n_seeds=len(verdicts), share_of_seeds=holding)


def reaches(measured: Any, least: Any) -> Any:
    """At least as large, whatever order the two were summed in."""
    return measured >= least - _ROUNDING


def is_near(measured: Any, published: Any) -> Any:
    return reaches(TOLERANCE, abs(measured - published))


def leads(margins: Any, least: float = LEAST_LEAD) -> bool | None:
    """True if every margin is a lead of `least`, False if any is as far behind, and else None: a tie."""
    margins = np.asarray(margins)
    if reaches(-margins, least).any():
        return False
    return True if reaches(margins, least).all() else None


def against_best_rival(table: pd.DataFrame, selector: str, pattern: str) -> tuple[str, pd.Series]:
    """How `selector` stands against each row's highest other column: in words, and its margins."""
    rivals = table.drop(columns=selector)
    words = listed(
        f"{case} {pattern.format(table[selector][case])} against {pattern.format(table[rival][case])} ({title(rival)})"
        for case, rival in rivals.idxmax(axis=1).items()
    )
    return words, table[selector] - rivals.max(axis=1)


def span(values: Any, pattern: str = "{}") -> str:
    """As in "3 to 19", or one figure if the ends read alike."""
    return " to ".join(dict.fromkeys(pattern.format(end) for end in (min(values), max(values))))


def listed(items: Iterable[str]) -> str:
    return "; ".join(items)


def title(selector: str) -> str:
    return SELECTORS[selector].title
