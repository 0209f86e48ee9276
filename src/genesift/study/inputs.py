"""The files that a data set's entry names beside its training samples."""

from collections.abc import Iterable
from pathlib import Path

from genesift.data.catalog.entries import Entry, dataset_files, is_download
from genesift.errors import InputError
from genesift.paths import RESOURCES


def validation_entries(entry: Entry) -> list[Entry]:
    return [{"name": "validation"} | entry["validation"]] if "validation" in entry else []


def side_files(entry: Entry) -> list[Path]:
    return list(dict.fromkeys(path for cohort in validation_entries(entry) for path in dataset_files(cohort)))


def users_own(files: Iterable[Path], config: object) -> list[Path]:
    """Without the bundled files and the catalog's downloads. A file that the config names by its path is neither."""
    named = set(map(Path, _texts(config)))
    return [
        path for path in files if path in named or not (is_download(path) or path.is_relative_to(RESOURCES))
    ]


def check_files(files: Iterable[Path]) -> None:
    for path in files:
        if not path.is_file():
            raise InputError(f"{path} is not a file. Paths in the config start from {Path.cwd()}.")


def _texts(value: object) -> list[str]:
    if isinstance(value, dict | list):
        return [
            text for item in (value.values() if isinstance(value, dict) else value) for text in _texts(item)
        ]
    return [value] if isinstance(value, str) else []
