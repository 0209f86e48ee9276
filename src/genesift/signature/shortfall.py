"""Do some samples fare worse than the others, beyond chance? A permutation test among patients."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from genesift.arrays import Bools, Floats, Ints
from genesift.data.audit.partitions import crossed, renumbered
from genesift.signature.information import likeness_within

_FEWEST_UNITS = 3  # on each side. With fewer, it is one patient's story.
_STEPS = 16  # results are rounded to so many, so that a shuffle costs the same for any number of samples
_AS_BAD = 20  # shuffles that do as badly, after which a shortfall is put down to chance
_FIRST_SHUFFLES, _MOST_AT_ONCE = 200, 50_000
_WORTH_SHUFFLING = 1.5  # standard errors: a smaller shortfall comes by chance far more often than is allowed
_FAR_RARER = 4  # times than is allowed: shuffles would then say otherwise less than once in a million studies
_TILTS = np.geomspace(0.002, 5, 60)


@dataclass(frozen=True)
class Units:
    """Sets of samples that are shuffled as one. Higher results are better, and are compared only within their cell."""

    codes: Ints  # by sample
    counts: Ints  # of each cell (rows), by their result (columns, from the worst)
    places: Ints  # each one's, in the flattened counts

    @classmethod
    def of(cls, results: Floats, cells: Ints, units: Ints) -> Self:
        """A unit's result is Σ r / √(m + m (m - 1) k), so that units of every size vary alike.

        r are its m residuals, and k is the likeness within units.
        """
        cells, units = renumbered(cells), renumbered(units)
        residuals = results - (np.bincount(cells, results) / np.bincount(cells))[cells]
        sizes = np.bincount(units)
        likeness = likeness_within(residuals, cells, units) if sizes.max() > 1 else 0.0
        own = np.bincount(units, residuals) / np.sqrt(sizes + sizes * (sizes - 1) * likeness)
        steps = np.rint((own - own.min()) / max(np.ptp(own), 1e-9) * _STEPS).astype(int)
        first, last = np.full(len(sizes), cells.max()), np.zeros(len(sizes), int)
        np.minimum.at(first, units, cells)
        np.maximum.at(last, units, cells)
        kinds = crossed(
            first, cells.max() - last
        )  # a patient with two classes is shuffled with others that have those
        places = kinds * (_STEPS + 1) + steps
        return cls(
            units,
            np.bincount(places, minlength=(kinds.max() + 1) * (_STEPS + 1)).reshape(-1, _STEPS + 1),
            places,
        )


@dataclass(frozen=True)
class Shortfall:
    """Both tables are like the `counts` of `Units`."""

    inside: Ints
    everyone: Ints

    @classmethod
    def of(cls, results: Floats, is_inside: Bools, cells: Ints, groups: Ints) -> Self | None:
        """None if too few can be compared. A unit is a group's samples on one side."""
        if min(is_inside.sum(), (~is_inside).sum()) < _FEWEST_UNITS:
            return None
        return cls.among(Units.of(results, cells, crossed(groups, is_inside.astype(int))), is_inside)

    @classmethod
    def among(cls, units: Units, is_inside: Bools) -> Self | None:
        """No unit may lie on both sides."""
        places = units.places[np.unique(units.codes[is_inside])]
        inside = np.bincount(places, minlength=units.counts.size).reshape(units.counts.shape)
        has_both = inside.any(axis=1) & (units.counts > inside).any(axis=1)
        inside, everyone = inside[has_both], units.counts[has_both]
        return (
            cls(inside, everyone) if min(inside.sum(), (everyone - inside).sum()) >= _FEWEST_UNITS else None
        )

    @property
    def standard_errors(self) -> float:
        """How far the sum inside lies below its mean under shuffling: a cell's variance is m (N - m) s² / N."""
        steps, m, n = np.arange(_STEPS + 1), self.inside.sum(axis=1), self.everyone.sum(axis=1)
        gaps = steps - (self.everyone @ steps / n)[:, None]
        variance = (m * (n - m) / n / (n - 1)) @ (self.everyone * gaps**2).sum(axis=1)
        return float(-(self.inside * gaps).sum() / np.sqrt(max(variance, 1e-12)))

    @property
    def greatest_chance(self) -> float:
        """Chernoff's bound on how often shuffles do as badly: the least of E exp(t (observed - sum)) over t.

        Drawing with replacement only raises that mean (Hoeffding 1963). Each cell's smaller side is drawn.
        """
        steps, m, n = np.arange(_STEPS + 1), self.inside.sum(axis=1), self.everyone.sum(axis=1)
        gaps = steps - (self.everyone @ steps / n)[:, None]
        tilted = np.exp(_TILTS[:, None, None] * np.where(2 * m[:, None] > n[:, None], gaps, -gaps))
        logs = np.log((tilted * self.everyone).sum(axis=2) / n) @ np.minimum(m, n - m)
        return float(np.exp(min((logs + _TILTS * (self.inside * gaps).sum()).min(), 0)))

    def is_rarer_than(self, chance: float) -> bool:
        """Whether shuffles within the cells do as badly less often than this (Besag and Clifford 1991)."""
        if self.standard_errors < _WORTH_SHUFFLING:
            return False
        if _FAR_RARER * self.greatest_chance < chance:
            return True
        rng, steps = np.random.default_rng(0), np.arange(_STEPS + 1)
        observed, needed, done, as_bad = (self.inside @ steps).sum(), int(np.ceil(_AS_BAD / chance)), 0, 0
        while done < needed and as_bad < _AS_BAD:
            count = min(max(done, _FIRST_SHUFFLES), _MOST_AT_ONCE, needed - done)
            sums = sum(
                rng.multivariate_hypergeometric(everyone, inside.sum(), count) @ steps
                for inside, everyone in zip(self.inside, self.everyone, strict=True)
            )
            done, as_bad = done + count, as_bad + int(np.count_nonzero(sums <= observed))
        return as_bad < _AS_BAD
