"""Gene symbols, from an annotation, from the expression file or from the ids themselves."""

from functools import cache
from pathlib import Path

from genesift.data import names
from genesift.data.audit.genes import date_like
from genesift.data.catalog.entries import DEFAULT_ANNOTATIONS, annotation_file
from genesift.data.findings import Finding, note, warning
from genesift.data.read.files import open_text
from genesift.data.read.rows import open_rows
from genesift.errors import InputError
from genesift.wording import some

_NO_SYMBOL = {"", "---", "-", "-666", "na", "n/a", "#n/a", "nan", "null"}
_RECOGNISED = 0.25  # the share of ids that a bundled map must know
_RECOGNISED_NUMBERS = 0.75  # over half of all small numbers are Entrez ids


def find_symbols(
    genes: list[str], in_file: list[str] | None, annotation: str | None, findings: list[Finding]
) -> list[str]:
    """One symbol for each gene, empty where it is unknown."""
    if annotation is not None:
        path = annotation_file(annotation)
        source, symbols = (
            path.name,
            _looked_up(genes, read_annotation(path), by_accession=annotation == "genbank"),
        )
        if not any(symbols):
            raise InputError(
                f"{path} has a symbol for none of the gene ids, such as {some(genes, 3)}. "
                "Give the `annotation` of this platform, or remove the key."
            )
    elif in_file is not None:
        source, symbols = "the expression file", [_first_symbol(cell) for cell in in_file]
    else:
        source, symbols = _recognised(genes)
    dates = set(date_like(symbols))
    symbols = ["" if symbol in dates else symbol for symbol in symbols]
    if spoiled := sorted(dates - set(genes)):
        findings.append(
            warning("date_genes", f"Ignored symbols from {source} that look like dates: {some(spoiled, 30)}.")
        )
    if any(symbols):
        message = f"{sum(map(bool, symbols)):,} of {len(genes):,} genes have a symbol, from {source}."
    else:
        message = (
            "No gene symbols are known for these ids, so there is no enrichment. `annotation` supplies them."
        )
    findings.append(note("symbols", message))
    return symbols


def symbols_of(ids: list[str], annotation: str | None) -> list[str]:
    """The symbols that these would have if they were gene ids."""
    if annotation is None:
        return _recognised(ids)[1]
    return _looked_up(ids, read_annotation(annotation_file(annotation)), annotation == "genbank")


def read_annotation(path: Path) -> dict[str, str]:
    """Symbols by id, from the first column and the column named like a symbol, or else the second."""
    with open_rows(path, pad=True) as (header, rows):
        if len(header) < 2:
            raise InputError(f"{path} needs two columns: gene ids, then their symbols.")
        named = [column for column, name in enumerate(header) if names.SYMBOL.fullmatch(name)]
        column = min(named, key=lambda column: "symbol" not in header[column].lower(), default=1)
        id_column = 1 if column == 0 else 0
        symbols: dict[str, str] = {}
        for row in (header, *rows):  # the file may have no header
            if symbol := _first_symbol(row[column]):
                symbols.setdefault(row[id_column].strip(), symbol)
    return symbols


def _first_symbol(cell: str) -> str:
    """Of a probe that matches several genes, `A /// B`, the first."""
    symbol = cell.partition("///")[0].strip()
    return "" if symbol.casefold() in _NO_SYMBOL else symbol


def _looked_up(genes: list[str], symbols: dict[str, str], by_accession: bool = False) -> list[str]:
    """Ensembl ids match whatever their version. A Hu6800 probe starts with its accession."""
    if by_accession:
        return [symbols.get(gene.partition("_")[0], "") for gene in genes]
    unversioned = {names.unversioned(gene): symbol for gene, symbol in symbols.items()}
    return [symbols.get(gene) or unversioned.get(names.unversioned(gene), "") for gene in genes]


def _recognised(genes: list[str]) -> tuple[str, list[str]]:
    """The symbols from whichever bundled map knows the ids, and its description."""
    enough = (_RECOGNISED_NUMBERS if names.is_saved_index("", genes) else _RECOGNISED) * len(genes)
    human = {symbol.upper() for symbol in _bundled("entrez").values()}
    if sum(gene.upper() in human for gene in genes) >= enough:
        return "their ids", [_first_symbol(gene) for gene in genes]
    # Genes that are merely numbered would pass for Entrez ids.
    is_numbered = all(map(str.isdecimal, genes)) and max(map(int, genes)) < 2 * len(genes)
    for name in () if is_numbered else DEFAULT_ANNOTATIONS:
        symbols = _looked_up(genes, _bundled(name), by_accession=name == "genbank")
        if sum(map(bool, symbols)) >= enough:
            return f"the bundled {name} map", symbols
    return "", [""] * len(genes)


@cache
def _bundled(name: str) -> dict[str, str]:
    with open_text(annotation_file(name)) as text:
        cells = text.read().split()
    return dict(zip(cells[2::2], cells[3::2], strict=True))
