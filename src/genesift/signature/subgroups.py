"""How the panel fares in each subgroup of the samples, and where it does worse beyond chance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from genesift.arrays import Bools, Floats, Ints
from genesift.data.audit.levels import Division, divisions_of
from genesift.data.audit.partitions import UNKNOWN, count_of, crossed, lies_within
from genesift.data.dataset import Dataset
from genesift.data.source import Source
from genesift.signature.held_out import HeldOut
from genesift.signature.shortfall import Shortfall, Units
from genesift.signature.summary import CROSS_VALIDATION, Ranged, WeakSubgroup
from genesift.signature.validation_cohort import ValidationCohort
from genesift.targets.classes import Classes
from genesift.targets.survival import Survival

# The share of studies without a difference that may name one. It is under 5%, since the test is not exact for
# survival or for related samples: see benchmarks/subgroups.py.
FALSE_ALARMS = 0.04
_FEWEST_EVENTS = 5  # for a concordance


@dataclass(frozen=True, eq=False)
class Scored:
    """The held-out samples, or those of one validation."""

    name: str
    held_out: HeldOut
    cohorts: Ints
    divisions: list[Division]
    is_fixed: bool = False

    def figure(self, rows: Bools, code: int | None = None, apart: Ints | None = None) -> Ranged | None:
        """The headline of these samples, or the recall of one class. None where that has no meaning.

        A concordance compares only samples with one code in `apart`. R² sets their errors against the spread of all
        samples, since a subgroup's own spread says nothing about the panel.
        """
        whole, target = self.held_out, self.held_out.target
        if not len(places := np.flatnonzero(rows if code is None else rows & (target.mix() == code))):
            return None
        if isinstance(target, Classes):
            part = (whole if code is None else replace(whole, strata=None)).take(places)
            n_classes, n_in_all = (
                int(np.count_nonzero(np.bincount(y))) for y in (target.y[places], target.y)
            )
            if code is None and (n_classes < max(n_in_all, 2) or part.weighting.is_confounded):
                return None
            value, precision = part.headline, part.precision
        elif isinstance(target, Survival):
            part = (whole if apart is None else self._within(apart)).take(places)
            if part.weighting.is_confounded or part.compared.count < _FEWEST_EVENTS:
                return None
            value, precision = part.headline, part.precision
        else:
            own = self._explained[places]
            value, precision = float(own.mean()), whole.independence * target.take(places).precision(own)
        return Ranged(value, *target.interval(value, precision, self.is_fixed))

    def results(self, division: Division) -> tuple[Floats, Ints]:
        """How well each sample fared, and codes for the samples that should fare alike.

        Most columns are compared within cohorts, or each would repeat which cohort is hard. A named one is not: a
        diagnosis matters even if only one cohort has it.
        """
        target, cohorts = self.held_out.target, 0 * self.cohorts if division.is_named else self.cohorts
        if isinstance(target, Survival):  # a sample's part of the concordance within its own level
            within = self._within(division.codes)
            strata = self._strata(division.codes)
            shares = within.weighting.weights / np.bincount(strata)[strata]
            credits = replace(
                within, cohorts=division.codes - UNKNOWN
            ).credits  # these lie around each level's own
            results = shares / shares.mean() * (credits - np.average(credits, weights=shares))
            return results, crossed(cohorts, target.event.astype(int))
        results = self.held_out.credits if isinstance(target, Classes) else -self._losses.mean(axis=0)
        return results, crossed(cohorts, target.mix())

    def _strata(self, codes: Ints) -> Ints:
        return crossed(codes, 0 * codes if self.held_out.strata is None else self.held_out.strata)

    def _within(self, codes: Ints) -> HeldOut:
        return replace(self.held_out, strata=self._strata(codes), cohorts=None)

    @cached_property
    def _losses(self) -> Floats:
        return self.held_out.compared.losses(self.held_out.scores)

    @cached_property
    def _explained(self) -> Floats:
        """1 - eᵢ² / V, whose weighted mean is the headline."""
        squares = np.square(self._losses).mean(axis=0)
        return 1 - (1 - self.held_out.headline) * squares / max(
            self.held_out.weighting.weights @ squares, 1e-300
        )


@dataclass(frozen=True, eq=False)
class _Look:
    """One level against the rest of its column: in one class, or as a whole."""

    scored: Scored
    division: Division
    level: int
    code: int | None
    results: tuple[Floats, Ints]
    shared: (
        dict[int | None, Units] | None
    )  # by `code`, if the column parts no group, so that its levels have the same

    @property
    def among(self) -> Bools:
        is_known = self.division.codes != UNKNOWN
        return is_known if self.code is None else is_known & (self.scored.held_out.target.mix() == self.code)

    @property
    def inside(self) -> Bools:
        return self.among & (self.division.codes == self.level)

    def shortfall(self, without: Bools | None = None) -> Shortfall | None:
        rows, (results, cells) = self.among if without is None else self.among & ~without, self.results
        groups = self.scored.held_out.groups
        if without is not None or self.shared is None:
            return Shortfall.of(results[rows], self.inside[rows], cells[rows], groups[rows])
        if self.code not in self.shared:
            self.shared[self.code] = Units.of(results[rows], cells[rows], groups[rows])
        return Shortfall.among(self.shared[self.code], self.inside[rows])

    @cached_property
    def finding(self) -> WeakSubgroup | None:
        """None unless the figures themselves show it."""
        scored, division, target = self.scored, self.division, self.scored.held_out.target
        own, rest = (
            scored.figure(rows, self.code, division.codes)
            for rows in (self.inside, self.among & ~self.inside)
        )
        if own is None or rest is None or own.value >= rest.value:
            return None
        name = target.names[self.code] if isinstance(target, Classes) and self.code is not None else None
        level, n = division.levels[self.level], int(self.inside.sum())
        return WeakSubgroup(scored.name, division.column, level, name, n, own, rest.value)


class Subgroups:
    def __init__(self, parts: Sequence[Scored]) -> None:
        """The first part is the cross-validation. Where its outcome is confounded, no figure of it means anything."""
        self._first = parts[0]
        self._parts = [part for part in parts if part.is_fixed or not part.held_out.weighting.is_confounded]
        self._tests = {
            look: test for part in self._parts for look in _looks(part) if (test := look.shortfall())
        }
        self._n_looks = Counter(look.division.is_named for look in self._tests)
        self._worse = sorted(
            (look for look, test in self._tests.items() if self._is_worse(look, test) and look.finding),
            key=lambda look: (not look.division.is_named, -round(self._tests[look].standard_errors, 6)),
        )

    @property
    def weak(self) -> list[WeakSubgroup]:
        return [look.finding for look in self._distinct if look.finding]

    @property
    def failing(self) -> list[str]:
        """For each held-out sample, the first weak subgroup that it is in, or nothing."""
        names = np.full(len(self._first.cohorts), "", object)
        for look in (look for look in reversed(self._distinct) if look.scored is self._first):
            names[look.inside] = f"{look.division.column}: {look.division.levels[look.level]}"
        return names.tolist()

    @property
    def table(self) -> pd.DataFrame:
        """subgroups.tsv. A column that nobody named is left out if none of its levels can be compared."""
        tested = {look.division for look in self._tests}
        marked = {(look.division, look.level) for look in self._worse}
        rows = [
            _row(part, division, level) | {"worse": (division, level) in marked}
            for part in self._parts
            for division in part.divisions
            if division.is_named or division in tested
            for level in np.unique(division.codes[division.codes != UNKNOWN]).tolist()
        ]
        return pd.DataFrame(rows, columns=_columns(self._first.held_out))

    @cached_property
    def _distinct(self) -> list[_Look]:
        """Sheets say one thing in several columns. So a subgroup must still be worse without the earlier ones."""
        distinct = []
        for part in self._parts:
            told = np.zeros(len(part.cohorts), bool)
            for look in (look for look in self._worse if look.scored is part):
                if not (told & look.among).any() or self._is_worse(look, look.shortfall(without=told)):
                    distinct.append(look)
                    told |= look.inside
        return distinct

    def _is_worse(self, look: _Look, test: Shortfall | None) -> bool:
        """Bonferroni's rule, with half of the risk kept for the few columns that the user named."""
        chance = FALSE_ALARMS / len(self._n_looks) / self._n_looks[look.division.is_named]
        return test is not None and test.is_rarer_than(chance)


def subgroups_of(
    dataset: Dataset,
    tested: Ints,
    held_out: HeldOut,
    source: Source,
    validated: Sequence[tuple[ValidationCohort, Dataset | None]],
) -> Subgroups:
    cohorts = np.zeros_like(tested) if dataset.cohorts is None else dataset.cohorts[tested]
    divisions = [
        replace(own, codes=own.codes[tested]) for own in divisions_of(dataset, source, source.subgroups)
    ]
    parts = [Scored(CROSS_VALIDATION, held_out, cohorts, divisions)]
    for (cohort, samples), own_source in zip(validated, source.validation, strict=True):
        if cohort.held_out and samples and not cohort.problem:
            divisions = list(divisions_of(samples, own_source, source.subgroups))
            parts.append(Scored(cohort.name, cohort.held_out, 0 * samples.groups, divisions, is_fixed=True))
    return Subgroups(parts)


def _looks(scored: Scored) -> Iterator[_Look]:
    target = scored.held_out.target
    is_classes, mix = target.outcome.is_classes, target.mix()
    n_classes = count_of(mix)
    for division in scored.divisions:
        results = scored.results(division)
        shared: dict[int | None, Units] | None = (
            {} if lies_within(scored.held_out.groups, division.codes) else None
        )
        for level in np.unique(division.codes[division.codes != UNKNOWN]).tolist():
            codes = np.unique(mix[division.codes == level]).tolist() if is_classes else []
            is_whole = not is_classes or len(codes) == n_classes > 1
            for code in [*codes, None] if is_whole else codes:
                yield _Look(scored, division, level, code, results, shared)


def _columns(held_out: HeldOut) -> list[str]:
    target, ends = held_out.target, ("", "_ci_low", "_ci_high")
    own = ["n_events"] if isinstance(target, Survival) else []
    for name in target.names if isinstance(target, Classes) else ():
        own += [f"n_{name}", *(f"recall_{name}{end}" for end in ends)]
    return [
        "cohort",
        "column",
        "level",
        "n",
        target.outcome.measure,
        "ci_low",
        "ci_high",
        *own,
        "worse",
        "named",
    ]


def _row(scored: Scored, division: Division, level: int) -> dict[str, object]:
    rows, target = division.codes == level, scored.held_out.target
    row = {"cohort": scored.name, "column": division.column, "level": division.levels[level], "n": rows.sum()}
    if own := scored.figure(rows):
        row |= {target.outcome.measure: own.value, "ci_low": own.ci_low, "ci_high": own.ci_high}
    if isinstance(target, Survival):
        row["n_events"] = target.event[rows].sum()
    for code, name in enumerate(target.names if isinstance(target, Classes) else ()):
        row[f"n_{name}"] = (target.mix()[rows] == code).sum()
        if own := scored.figure(rows, code):
            row |= {
                f"recall_{name}": own.value,
                f"recall_{name}_ci_low": own.ci_low,
                f"recall_{name}_ci_high": own.ci_high,
            }
    return row | {"named": division.is_named}
