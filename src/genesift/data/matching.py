"""Finds the same gene in data that name it differently."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.catalog.nomenclature import current_symbols
from genesift.data.dataset import Dataset
from genesift.data.names import unversioned

ABSENT = -1


def by_id(genes: Sequence[str], dataset: Dataset) -> Ints:
    """Each gene's column, or ABSENT. An Ensembl id matches whatever its version, unless that leaves two."""
    exact = {gene: column for column, gene in enumerate(dataset.genes)}
    loose = {} if exact.keys() >= set(genes) else _columns_of(map(unversioned, dataset.genes))
    found = ([exact[gene]] if gene in exact else loose.get(unversioned(gene), []) for gene in genes)
    return np.array([columns[0] if len(columns) == 1 else ABSENT for columns in found], dtype=int)


def by_symbol(symbols: Sequence[str], dataset: Dataset) -> list[list[int]]:
    """The columns that measure each symbol's gene. A stored model or a user may know it by a former symbol."""
    columns = _columns_of(symbol_keys(dataset))
    pairs = zip(symbols, current_symbols(symbols, dataset.species), strict=True)
    return [columns.get(own.upper()) or columns.get(new.upper(), []) if own else [] for own, new in pairs]


def by_name(names: Sequence[str], dataset: Dataset) -> list[list[int]]:
    """For names that a user typed, which may be ids or symbols."""
    ids, symbols = by_id(names, dataset).tolist(), by_symbol(names, dataset)
    return [many if one in (ABSENT, *many) else [one] for one, many in zip(ids, symbols, strict=True)]


def same_genes(known: Dataset, other: Dataset) -> Ints:
    """The other's column for each of the known genes."""
    return matched_genes(known, [other])[0][0]


def matched_genes(known: Dataset, others: Sequence[Dataset]) -> tuple[Ints, Literal["id", "symbol"]]:
    """Each other's column for each known gene: by id if all share most of theirs, or else by symbol."""
    columns = np.array([by_id(known.genes, other) for other in others])
    if 2 * (columns != ABSENT).all(axis=0).sum() >= min(len(one.genes) for one in [known, *others]):
        return columns, "id"
    keys = symbol_keys(known)
    return np.array([strongest(by_symbol(keys, other), other) for other in others]), "symbol"


def symbol_keys(dataset: Dataset) -> list[str]:
    """What each gene is matched by across platforms: its symbol, or else its id."""
    pairs = zip(dataset.symbols, dataset.annotation["written"], strict=True)
    return [(symbol or unversioned(gene)).upper() for symbol, gene in pairs]


def strongest(choices: Sequence[Sequence[int]], dataset: Dataset) -> Ints:
    """Of several probes for a gene, the one with the most signal; ABSENT where there is none."""
    sign = dataset.scale.sign

    def best(columns: Sequence[int]) -> int:
        values = dataset.values[:, columns]
        n_known = (~np.isnan(values)).sum(axis=0)
        signal = sign * np.nansum(values, axis=0) / np.maximum(n_known, 1)
        return columns[int(np.where(2 * n_known >= len(values), signal, -np.inf).argmax())]

    return np.array([best(c) if len(c) > 1 else c[0] if c else ABSENT for c in choices], dtype=int)


def values_at(columns: Ints, dataset: Dataset) -> Floats:
    """A new array, with NaN for an absent gene."""
    values = dataset.values.take(columns, axis=1)
    values[:, columns == ABSENT] = np.nan
    return values


def _columns_of(keys: Iterable[str]) -> dict[str, list[int]]:
    columns = defaultdict(list)
    for column, key in enumerate(keys):
        columns[key].append(column)
    return dict(columns)
