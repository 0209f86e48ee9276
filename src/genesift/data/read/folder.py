"""The files of a folder or pattern that holds one file for each sample. The Snakefile imports this module."""

import re
from fnmatch import fnmatch
from pathlib import Path

# What quantifiers call a sample's table, among all else that they write. The first that occurs is used.
_WRITTEN_AS = (
    "*.rna_seq.augmented_star_gene_counts.tsv",
    "*.genes.results",
    "*quant.genes.sf",
    "*quant.sf",
    "*abundance.tsv",
    "*ReadsPerGene.out.tab",
    "*.isoforms.results",
)
_COMPRESSION = re.compile(r"\.(gz|bz2|xz)$")
_TABLE = re.compile(
    r"(?!readme|manifest|annotations\.).*\.(txt|tsv|csv|tab|counts?|htseq|out)", re.IGNORECASE
)


def sample_files(path: Path) -> list[Path]:
    """Empty for a single file, and for a path that leads nowhere."""
    if path.is_file() or not (path.is_dir() or set("*?[") & set(str(path))):
        return []
    pattern = "/".join(
        part if part == "**" else re.sub(r"\*+", "*", part) for part in path.parts[bool(path.anchor) :]
    )
    matches = [path] if path.is_dir() else sorted(Path(path.anchor).glob(pattern))
    found = [_tables_in(match) if match.is_dir() else [match] for match in matches]
    return list(dict.fromkeys(file for files in found for file in files))


def _tables_in(folder: Path) -> list[Path]:
    """A quantifier's tables, up to two folders down, or else the plain tables at the least depth."""
    levels = [
        {file: _COMPRESSION.sub("", file.name) for file in sorted(folder.glob(depth)) if file.is_file()}
        for depth in ("[!.]*", "[!.]*/[!.]*", "[!.]*/[!.]*/[!.]*")
    ]
    for pattern in _WRITTEN_AS:
        if files := [file for level in levels for file, name in level.items() if fnmatch(name, pattern)]:
            return files
    plain = ([file for file, name in level.items() if _TABLE.fullmatch(name)] for level in levels)
    return next(filter(None, plain), [])
