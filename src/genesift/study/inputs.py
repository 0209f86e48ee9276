"""The files that a data set's entry names beside its training samples."""

from collections.abc import Iterable
from pathlib import Path

from genesift.data.catalog.entries import DATASETS, Entry, dataset_files, is_download
from genesift.errors import InputError
from genesift.paths import RESOURCES


def validation_entries(entry: Entry) -> list[Entry]:
    """Each has a name, and takes the data set's `label` unless it has its own."""
    cohorts = entry.get("validation", [])
    usual = {key: entry[key] for key in ("group", "group_pattern", "batch") if key in entry}
    entries = []
    for number, cohort in enumerate(cohorts, 1):
        name = cohort.get("catalog") or ("validation" if len(cohorts) == 1 else f"validation {number}")
        defaults: Entry = {"name": name, "usual": usual}
        if "label" in entry and "label" not in cohort and ("expression" in cohort or "geo" in cohort):
            defaults |= {"label": entry["label"], "optional_label": "samples" not in cohort}
        entries.append(defaults | cohort)
    return entries


def training_files(entry: Entry) -> list[Path]:
    listed = entry.get("candidate_genes")
    if not isinstance(listed, str):
        return dataset_files(entry)
    return list(
        dict.fromkeys(
            dataset_files(entry) + (dataset_files({"name": listed}) if listed in DATASETS else [Path(listed)])
        )
    )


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
