"""The named data sets, gene sets and annotations, and the files behind a config entry.

The Snakefile imports this module, so it needs nothing but YAML.
"""

from pathlib import Path
from typing import Any

import yaml

from genesift import paths
from genesift.errors import InputError
from genesift.wording import nearest

Entry = dict[str, Any]

CATALOG = paths.RESOURCES / "catalog.yaml"
_catalog = yaml.safe_load(CATALOG.read_text(encoding="utf-8"))
DATASETS: dict[str, Entry] = _catalog["datasets"]
GENE_SETS: dict[str, Entry] = _catalog["gene_sets"]
ANNOTATIONS: dict[str, Entry] = _catalog["annotations"]
DOWNLOADS: dict[str, Entry] = _catalog["downloads"]

# The bundled annotations, which are tried on the gene ids when an entry names none.
DEFAULT_ANNOTATIONS = ("ensembl", "entrez", "genbank")


def published(entry: Entry) -> Entry | None:
    """The catalog's record of a config entry, or None if the entry brings its own files."""
    if "expression" not in entry:
        name = entry.get("catalog") or entry["name"]
        return _look_up(name, DATASETS, "data set", "For your own data, give `expression`.")
    if "catalog" in entry:
        raise InputError(f"Data set '{entry['name']}' has both `expression` and `catalog`. Remove one.")
    return None


def with_catalog_keys(entry: Entry) -> Entry:
    record = dict(published(entry) or {})
    record.pop("samples", None)  # there it is a count, not a file
    # The catalog's positive class yields to `classes` and `label`, where a user's would be an error.
    record["usual_positive"] = record.pop("positive", None)
    return record | entry


def dataset_files(entry: Entry) -> list[Path]:
    """Every file that loading this entry reads."""
    record = published(entry) or {}
    files = [catalog_file(name) for name in record["files"]] if record else [Path(entry["expression"])]
    if "samples" in entry:
        files.append(Path(entry["samples"]))
    annotation = entry.get("annotation", record.get("annotation"))
    files += map(annotation_file, [annotation] if annotation else DEFAULT_ANNOTATIONS)
    return list(dict.fromkeys(files))


def gene_set_file(entry: Entry) -> Path:
    if "gmt" in entry:
        return Path(entry["gmt"])
    record = _look_up(entry["name"], GENE_SETS, "gene set library", "For your own, give `gmt`.")
    return catalog_file(record["file"])


def annotation_file(annotation: str) -> Path:
    """The file behind `annotation`, which is a catalog name or a path."""
    path = Path(annotation)
    if annotation not in ANNOTATIONS and (path.suffix or path.is_file()):
        return path
    record = _look_up(annotation, ANNOTATIONS, "annotation", "For your own, give the file's path.")
    return catalog_file(record["file"])


def catalog_file(name: str) -> Path:
    return (paths.DOWNLOADS if name in DOWNLOADS else paths.RESOURCES) / name


def _look_up(name: str, records: dict[str, Entry], kind: str, otherwise: str) -> Entry:
    if name not in records:
        raise InputError(f"The catalog has no {kind} '{name}'. {nearest(name, records)} {otherwise}")
    return records[name]
