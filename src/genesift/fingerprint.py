"""A hash of modules and all that they import from genesift, taken without importing them.

Neither Snakemake nor numba notices an edit to an imported module, so both are given this hash.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from genesift.paths import PACKAGE

_IMPORT = re.compile(r"^\s*from (genesift[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)

# A new registry line changes no existing method's results.
_IGNORED = {PACKAGE / "__init__.py", PACKAGE / "registry.py"}


def fingerprint(module: str | Path) -> str:
    """`module` is a module's name, or the path of a script."""
    files: set[Path] = set()
    pending = [module] if isinstance(module, Path) else _source(module)
    while pending:
        path = pending.pop()
        if path not in files and path not in _IGNORED:
            files.add(path)
            pending += _imported_by(path)
    return hashlib.sha256(b"".join(sorted(map(_digest, files)))).hexdigest()[:16]


def _source(module: str) -> list[Path]:
    stem = PACKAGE.joinpath(*module.split(".")[1:])
    return [path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]


@cache
def _imported_by(path: Path) -> list[Path]:
    return [
        source
        for package, names in _IMPORT.findall(path.read_text(encoding="utf-8"))
        for module in (package, *(f"{package}.{name}" for name in re.findall(r"\w+", names)))
        for source in _source(module)
    ]


@cache
def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
