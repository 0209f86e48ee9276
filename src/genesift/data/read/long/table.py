"""A long table as text, and which of its columns are the sample, the gene and the value."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genesift.data.names import any_of
from genesift.data.read.long.producers import PRODUCERS, QPCR, Producer

WIDEST = 200  # columns; a table with more has one for each gene or sample

_VALUES = any_of(" ".join(name for producer in PRODUCERS for name in producer.values))


@dataclass(frozen=True)
class LongTable:
    path: Path
    producer: Producer
    cells: pd.DataFrame  # text, or categories of text, under distinct names. Values from memory stay numbers.
    title: str = ""  # what tells it from the file's other tables

    @cached_property
    def gene(self) -> str | None:
        return next(iter(self.filled(self.producer.gene)), None)

    @cached_property
    def sample(self) -> str | None:
        return next((name for name in self.filled(self.producer.sample) if name != self.gene), None)

    @cached_property
    def measures(self) -> list[str]:
        return named(self.cells.columns, " ".join(self.producer.values))

    @property
    def rank(self) -> tuple[int, bool, bool, int]:
        """An export may hold its wells several times over, such as by their means. The lowest rank is read."""
        measure = next(i for i, name in enumerate(self.producer.values) if named(self.measures, name))
        return PRODUCERS.index(self.producer), self.gene is None, self.sample is None, measure

    @property
    def is_long(self) -> bool:
        """Names alone can mislead: a wide table may have a label `target`, a gene CP or a sample CT."""
        if self.cells.empty:
            return False
        if self.sample and self.gene:
            n_samples, n_genes = self.cells[[self.sample, self.gene]].nunique()
            return self.is_export or 2 * n_samples <= len(self.cells) or n_genes == 1
        if not self.producer.mark:
            return False
        if self.sample:
            return self.measures[0] != "CP" or "Pos" in self.cells
        return not named(self.cells.columns, r"position no\.") or bool(named(self.cells.columns, "well task"))

    @property
    def is_export(self) -> bool:
        """Whether an instrument's software wrote it."""
        return bool(named(self.cells.columns, self.producer.mark))

    def filled(self, names: str) -> list[str]:
        return [name for name in named(self.cells.columns, names) if (self.cells[name] != "").any()]


def producer_of(header: Sequence[str]) -> Producer | None:
    """Whose long table would have this header."""
    if len(header) > WIDEST or not any(map(_VALUES.fullmatch, header)):
        return None
    for producer in PRODUCERS:
        keys = [named(header, producer.sample), named(header, producer.gene)]
        is_keyed = all(keys) and len({*keys[0], *keys[1]}) > 1
        if producer.mark:
            is_keyed = any(keys) and (
                bool(named(header, producer.mark)) or (producer is QPCR and len(header) == 2)
            )
        if is_keyed and named(header, " ".join(producer.values)):
            return producer
    return None


def categorical(cells: Any) -> pd.Categorical:
    """Each distinct cell is held once, in the order in which they first appear."""
    codes, kinds = pd.factorize(cells)
    return pd.Categorical.from_codes(codes, pd.Index(np.asarray(kinds, object), dtype=object))


def named(header: Sequence[str] | pd.Index, names: str) -> list[str]:
    """The columns that have one of these names, in the order of the names."""
    return list(dict.fromkeys(cell for name in _patterns(names) for cell in header if name.fullmatch(cell)))


@cache
def _patterns(names: str) -> list[re.Pattern[str]]:
    return [any_of(name) for name in names.split()]
