"""Values for a rule's `params` that change when the rule should rerun, though Snakemake would not notice."""

import hashlib
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from genesift.errors import InputError
from genesift.fingerprint import fingerprint
from genesift.paths import DOWNLOADS, RESOURCES, ROOT
from genesift.registry import PREFILTER, SELECTORS, Method
from genesift.settings import Step, is_costly, is_plug_in


def script_code(script: str) -> str:
    return fingerprint(ROOT / "scripts" / f"{script}.py")


def methods_code(steps: Iterable[Step], registry: Mapping[str, Method]) -> list[str]:
    hashes = []
    for step in steps:
        if is_plug_in(step):
            hashes.append(_plug_in_code(step["method"]))
        elif step["method"] in registry:
            hashes.append(_method_code(registry[step["method"]]))
        if is_costly(step) or isinstance(step.get("prefilter"), int):
            hashes.append(_method_code(SELECTORS[PREFILTER]))
    return hashes


def file_stamps(paths: Iterable[Path]) -> list[tuple[int, int]]:
    """Size and time of the user's files. Snakemake misses one that `mv` or `unzip` replaced by an older one."""
    users = [path for path in paths if not (path.is_relative_to(RESOURCES) or path.parent == DOWNLOADS)]
    for path in users:
        if not path.is_file():
            raise InputError(f"{path} is not a file. Paths in the config start from {Path.cwd()}.")
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, users)]


@cache
def _method_code(method: Method) -> str:
    return fingerprint(f"genesift.{method.module}")


@cache
def _plug_in_code(import_path: str) -> str:
    spec = PathFinder.find_spec(import_path.partition(".")[0], [str(Path.cwd()), *sys.path])
    if spec is None:  # it may exist only in the job's environment
        return ""
    folders = spec.submodule_search_locations or []
    files = sorted(path for folder in folders for path in Path(folder).rglob("*.py")) or [
        Path(str(spec.origin))
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
