"""The named data sets, gene sets and annotations, and the files behind a config entry.

The Snakefile imports this module, so it needs nothing but YAML.
"""

import re
from pathlib import Path
from typing import Any, TypeGuard

import yaml

from genesift import paths
from genesift.data.read.folder import sample_files
from genesift.errors import InputError
from genesift.wording import nearest

Entry = dict[str, Any]

CATALOG = paths.RESOURCES / "catalog.yaml"
_catalog = yaml.safe_load(CATALOG.read_text(encoding="utf-8"))
DATASETS: dict[str, Entry] = _catalog["datasets"]
GENE_SETS: dict[str, Entry] = _catalog["gene_sets"]
ANNOTATIONS: dict[str, Entry] = _catalog["annotations"]
DOWNLOADS: dict[str, Entry] = _catalog["downloads"]
GEO_RECORD = r"(GSE\d+)(?:-(GPL\d+))?\.geo\.json"
DOWNLOAD_NAMES = "|".join([*map(re.escape, DOWNLOADS), GEO_RECORD])  # a regular expression

# The bundled annotations, which are tried on the gene ids when an entry names none.
DEFAULT_ANNOTATIONS = ("ensembl", "entrez", "genbank")
BUNDLED_ANNOTATIONS = (*DEFAULT_ANNOTATIONS, "mouse")

_OWN_SOURCES = ("expression", "geo", "cohorts")
_NOT_INHERITED = ("cohorts", "catalog", "validation", "description", "citation", "caveat", "genes")


def published(entry: Entry) -> Entry | None:
    """The catalog's record of a config entry, or None if the entry says where its own data are."""
    own = [key for key in _OWN_SOURCES if key in entry]
    if not own:
        name = entry.get("catalog") or entry["name"]
        return _look_up(name, DATASETS, "data set", "For your own data, give `expression`.")
    if "catalog" in entry and "cohorts" not in own:
        raise InputError(f"Data set '{entry['name']}' has both `{own[0]}` and `catalog`. Remove one.")
    return None


def with_catalog_keys(entry: Entry) -> Entry:
    record = dict(published(entry) or {})
    record.pop("samples", None)  # there it is a count, not a file
    # The catalog's positive class yields to `classes` and `label`, where a user's would be an error.
    record["usual_positive"] = record.pop("positive", None)
    return record | entry


def parts_of(entry: Entry) -> list[Entry]:
    """The entry of each of the `cohorts`, with the outer keys as its defaults."""
    entry = with_catalog_keys(entry)
    defaults = {key: value for key, value in entry.items() if key not in _NOT_INHERITED}
    return [defaults | cohort for cohort in entry.get("cohorts", ())]


def dataset_files(entry: Entry) -> list[Path]:
    """Every file that loading this entry reads. Its `validation` is an entry of its own."""
    if parts := parts_of(entry):
        return list(dict.fromkeys(path for part in parts for path in dataset_files(part)))
    entry = with_catalog_keys(entry)
    files = [catalog_file(name) for name in entry.get("files", ())]
    if "geo" in entry:
        files.append(geo_record(entry))
    if is_path(entry.get("expression")):
        files += sample_files(Path(entry["expression"]), other_inputs(entry)) or [Path(entry["expression"])]
    if is_path(entry.get("samples")):
        files.append(Path(entry["samples"]))
    files += map(annotation_file, [entry["annotation"]] if entry.get("annotation") else DEFAULT_ANNOTATIONS)
    return list(dict.fromkeys(files))


def catalog_files(entry: Entry) -> list[Path]:
    """The files that an entry with its catalog keys takes from the catalog. A user's may have the same names."""
    annotations = [annotation_file(entry["annotation"])] if entry.get("annotation") in ANNOTATIONS else []
    return [*map(catalog_file, entry.get("files", ())), *annotations]


def other_inputs(entry: Entry) -> list[Path]:
    """The entry's files that are not its values."""
    return [
        Path(entry[key]) for key in ("samples", "annotation", "candidate_genes") if is_path(entry.get(key))
    ]


def is_path(given: object) -> TypeGuard[str | Path]:
    """Whether `expression` or `samples` names a file, and is not a table in memory."""
    return isinstance(given, str | Path)


def geo_record(entry: Entry) -> Path:
    """The file that lists what was downloaded for a GEO series. Those files' names are not known before."""
    accessions = [entry[key].upper() for key in ("geo", "platform") if key in entry]
    return paths.DOWNLOADS / f"{'-'.join(accessions)}.geo.json"


def is_download(path: Path) -> bool:
    return path.parent == paths.DOWNLOADS and bool(re.fullmatch(DOWNLOAD_NAMES, path.name))


def gene_set_file(entry: Entry) -> Path:
    if "gmt" in entry:
        return Path(entry["gmt"])
    record = _look_up(entry["name"], GENE_SETS, "gene set library", "For your own, give `gmt`.")
    return catalog_file(record["file"])


def annotation_file(annotation: str | Path) -> Path:
    """The file behind `annotation`, which is a catalog name or a path."""
    path = Path(annotation)
    if annotation not in ANNOTATIONS and (path.suffix or path.is_file()):
        return path
    record = _look_up(str(annotation), ANNOTATIONS, "annotation", "For your own, give the file's path.")
    return catalog_file(record["file"])


def catalog_file(name: str) -> Path:
    return (paths.DOWNLOADS if name in DOWNLOADS else paths.RESOURCES) / name


def _look_up(name: str, records: dict[str, Entry], kind: str, otherwise: str) -> Entry:
    if name not in records:
        raise InputError(f"The catalog has no {kind} '{name}'. {nearest(name, records)} {otherwise}")
    return records[name]
