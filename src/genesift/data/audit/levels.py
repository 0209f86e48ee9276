"""The ways in which a sample sheet divides the samples into subgroups."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.audit.column_values import by_period, numbers_in
from genesift.data.audit.columns import Column, columns_of
from genesift.data.audit.design import users_sheet
from genesift.data.audit.endpoints import other_endpoints
from genesift.data.audit.partitions import UNKNOWN, renumbered, typical_size
from genesift.data.dataset import Dataset
from genesift.data.names import folded
from genesift.data.source import Source

_FEW_NUMBERS = 8  # so few are codes or doses, and each is a level
_N_RANGES = 3
_SERIAL = 1e-3  # numbers that differ by less than this share of their size are serial numbers
_SMALL_LEVEL = 4  # if the usual sample's level is no larger, the column holds ids or free text
_UNMARKED = "(empty)"


@dataclass(frozen=True, eq=False)
class Division:
    column: str
    codes: Ints  # each sample's index into `levels`, or UNKNOWN
    levels: list[str]
    is_named: bool = False  # by `subgroups`, or as the labels that `classes` merges


def divisions_of(dataset: Dataset, source: Source, asked: Collection[str]) -> Iterator[Division]:
    """The merged labels, then the columns that were asked for, then every other that is neither an outcome nor ids."""
    columns = columns_of(users_sheet(dataset, source.path))
    named = [folded(name) for name in (dataset.merged_column, *asked) if name]
    outcomes = source.all_outcome_columns
    barred = set(map(folded, [*outcomes, *other_endpoints(columns, dataset.target)]))
    by_name = {folded(column.name): column for column in reversed(columns)}
    for name in dict.fromkeys([*named, *sorted(by_name)]):
        if (column := by_name.get(name)) is None:
            continue
        is_ids = column.names_individuals or column.words[-1:] == ["id"]
        if name in named:
            yield Division(column.name, *_levels(column, column.name == dataset.merged_column), is_named=True)
        elif name and name not in barred and not is_ids:
            division = Division(column.name, *_levels(column, column.is_technical))
            if typical_size(division.codes) > _SMALL_LEVEL:
                yield division


def _levels(column: Column, are_codes: bool) -> tuple[Ints, list[str]]:
    """Many numbers are cut into thirds, and dates into periods. Levels are in order of their values."""
    kinds, numbers = by_period(column), numbers_in(column)
    distinct = np.unique(numbers[~np.isnan(numbers)])
    is_measure = len(distinct) > _FEW_NUMBERS and np.ptp(distinct) > _SERIAL * np.abs(distinct).max()
    if is_measure and kinds is column and not are_codes:
        return _ranges(numbers)
    codes, cells = kinds.codes, np.array([" ".join(cell.split()) for cell in kinds.cells])
    members = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes + 1))[:-1])[1:]
    names = [str(Counter(sorted(cells[own])).most_common(1)[0][0]) for own in members]
    if len(names) == 1 and UNKNOWN in codes:  # a mark, or none
        return (codes == UNKNOWN).astype(int), [*names, _UNMARKED]
    sizes = [np.nan_to_num(numbers[own[0]], nan=np.inf) if kinds is column else 0 for own in members]
    order = sorted(range(len(names)), key=lambda code: (sizes[code], names[code].casefold()))
    return np.append(np.argsort(order), UNKNOWN).astype(int)[codes], [names[code] for code in order]


def _ranges(numbers: Floats) -> tuple[Ints, list[str]]:
    known, codes = numbers[~np.isnan(numbers)], np.full(len(numbers), UNKNOWN)
    cuts = np.quantile(known, np.arange(1, _N_RANGES) / _N_RANGES)
    codes[~np.isnan(numbers)] = renumbered(
        cuts.searchsorted(known, "right" if cuts[0] == known.max() else "left")
    )
    ends = [
        dict.fromkeys([own.min(), own.max()]) for own in (numbers[codes == k] for k in range(codes.max() + 1))
    ]
    return codes, [" to ".join(f"{end:.8g}" for end in own) for own in ends]
