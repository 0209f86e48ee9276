"""Gene set libraries in the GMT format: a name, a description and the genes, separated by tabs."""

import sys
from functools import lru_cache
from pathlib import Path

from genesift.data.catalog.download import checksum
from genesift.data.catalog.nomenclature import listed_symbols
from genesift.data.read.files import open_text, reading
from genesift.errors import InputError

_LIBRARIES_KEPT = 4  # for the next study in this process: reading one takes as long as a small study's folds


def read_gmt(path: str | Path) -> dict[str, list[str]]:
    """Each set's genes, named as by `listed_symbols`, without repeats. Lines with the same name are one set."""
    with reading(path := Path(path)):
        return {name: list(genes) for name, genes in _sets_in(path, checksum(path)).items()}


@lru_cache(_LIBRARIES_KEPT)
def _sets_in(path: Path, contents: str) -> dict[str, list[str]]:
    """`contents` is the file's checksum, so that one which has changed is read again."""
    sets: dict[str, list[str]] = {}
    with open_text(path) as lines:
        for line in lines:
            name, *cells = line.split("\t")
            if (name := _bare(name)) and any(map(_symbol_in, cells[1:])):
                sets.setdefault(name, []).extend(map(sys.intern, cells[1:]))  # each is in many sets
    if not sets:
        raise InputError(
            f"{path} holds no gene sets. Each line needs a name, a description and genes, separated by tabs."
        )
    symbols = {cell: _symbol_in(cell) for cell in set().union(*sets.values())}
    written = list(set(symbols.values()) - {""})
    human = dict(zip(written, listed_symbols(written), strict=True))
    by_cell = {cell: human.get(symbol) for cell, symbol in symbols.items()}
    return {name: list(dict.fromkeys(filter(None, map(by_cell.get, cells)))) for name, cells in sets.items()}


def _bare(cell: str) -> str:
    return cell.strip().strip('"')


def _symbol_in(cell: str) -> str:
    """Enrichr leaves the description empty, ends lines with a tab and may add weights: `TP53,1.0`."""
    return _bare(cell).partition(",")[0]
