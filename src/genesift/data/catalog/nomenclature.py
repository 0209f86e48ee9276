"""What human and mouse genes are called, from the bundled tables."""

import gzip
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from genesift import paths


def current_symbols(symbols: Sequence[str], species: str) -> list[str]:
    """Today's spelling of each. Two names of one gene both stay, as these data take them for two genes."""
    official = _by_upper_case(species)
    spelled = [
        symbol if symbol in symbols_of(species) else official.get(symbol.upper(), symbol)
        for symbol in symbols
    ]
    new = _updated(spelled) if species == "human" else spelled
    n_names = Counter(symbol for _, symbol in set(zip(map(str.upper, spelled), new, strict=True)))
    return [symbol if n_names[symbol] == 1 else old for old, symbol in zip(spelled, new, strict=True)]


def human_symbols(symbols: Sequence[str], species: str) -> list[str]:
    """The upper-case symbols under which gene sets list these genes; empty for a mouse gene without an ortholog."""
    current = current_symbols(symbols, species)
    if species == "mouse":
        current = [bundled("mouse_orthologs").get(symbol, "") for symbol in current]
    return [symbol.upper() for symbol in current]


def listed_symbols(symbols: Sequence[str]) -> list[str]:
    """Like `human_symbols`, for a library of gene sets, which may list one gene under several of its names."""
    if species_of(symbols) == "mouse":
        return human_symbols(symbols, "mouse")
    return [symbol.upper() for symbol in _updated(symbols)]


def full_names(symbols: Sequence[str], species: str) -> list[str]:
    """Empty where unknown. A mouse gene is described by its human ortholog."""
    names = bundled("names")
    if species == "human":
        return [names.get(symbol, "") for symbol in symbols]
    orthologs = [bundled("mouse_orthologs").get(symbol) for symbol in symbols]
    return [f"ortholog of human {human}, {names[human]}" if human else "" for human in orthologs]


def species_of(symbols: Collection[str]) -> str:
    """The two differ in case: `TP53` and `Trp53`."""
    n_human = sum(symbol in symbols_of("human") for symbol in symbols)
    if 2 * n_human >= sum(map(bool, symbols)):
        return "human"
    return "mouse" if sum(symbol in symbols_of("mouse") for symbol in symbols) > n_human else "human"


def are_symbols(names: Sequence[str]) -> list[bool]:
    """Whether each is a human gene's, in any case."""
    known = _by_upper_case("human")
    return [name.upper() in known for name in names]


def n_known(symbols: Collection[str]) -> int:
    """How many of these are, or were, a human or mouse gene's symbol."""
    unknown = [symbol for symbol in symbols if symbol.upper() not in _by_upper_case("human")]
    if 2 * len(unknown) > len(symbols):  # otherwise the answer is plain, and these tables stay on disk
        others = bundled("old_symbols"), symbols_of("mouse")
        # Nearly every pair of characters has been some gene's name.
        unknown = [
            symbol for symbol in unknown if len(symbol) < 3 or not any(symbol in known for known in others)
        ]
    return len(symbols) - len(unknown)


def _updated(symbols: Sequence[str]) -> list[str]:
    """A third species may use for a gene of its own what was once a human gene's symbol, so its names stay."""
    distinct = set(symbols) - {""}
    former = bundled("old_symbols") if 3 * n_known(distinct) >= len(distinct) else {}
    return [former.get(symbol.upper(), symbol) for symbol in symbols]


@cache
def symbols_of(species: str) -> Collection[str]:
    return bundled("names").keys() if species == "human" else dict.fromkeys(bundled("mouse").values()).keys()


@cache
def bundled(name: str) -> dict[str, str]:
    """One of the tables of two columns in resources/symbols."""
    text = gzip.decompress((paths.RESOURCES / "symbols" / f"{name}.tsv.gz").read_bytes()).decode()
    cells = text.rstrip("\n").replace("\n", "\t").split("\t")
    return dict(zip(cells[2::2], cells[3::2], strict=True))


@cache
def _by_upper_case(species: str) -> dict[str, str]:
    return {
        symbol if symbol.isupper() else symbol.upper(): symbol for symbol in symbols_of(species)
    }  # no copies
