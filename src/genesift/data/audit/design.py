"""How a data set's samples hang together: which are related, and which were processed together."""

from dataclasses import replace
from pathlib import Path

from genesift.data.audit.batches import check_batch
from genesift.data.audit.groups import find_groups
from genesift.data.catalog.entries import Entry
from genesift.data.dataset import Dataset
from genesift.data.findings import Finding
from genesift.data.read.sheet import Sheet


def with_groups(dataset: Dataset, entry: Entry, findings: list[Finding]) -> Dataset:
    """For training, a cohort of one class, and validation samples, of which some may have no label."""
    return replace(dataset, groups=find_groups(dataset, _sheet(dataset, entry), entry, findings))


def with_batches(dataset: Dataset, entry: Entry, findings: list[Finding]) -> Dataset:
    check_batch(_sheet(dataset, entry), dataset.y, entry, findings)
    return dataset


def _sheet(dataset: Dataset, entry: Entry) -> Sheet:
    return Sheet.of(dataset.sheet, source_of(entry))


def source_of(entry: Entry) -> Path:
    """The file to name in a message about the samples."""
    paths = [entry[key] for key in ("samples", "expression") if isinstance(entry.get(key), str | Path)]
    return Path(paths[0] if paths else entry["name"])
