"""How a data set's samples hang together: which are related, and which were processed together."""

from dataclasses import replace
from pathlib import Path

from genesift.arrays import Ints
from genesift.data.audit.batches import find_batches
from genesift.data.audit.copies import copies_within
from genesift.data.audit.groups import find_groups
from genesift.data.audit.neighbours import neighbourhoods
from genesift.data.audit.partitions import count_of
from genesift.data.dataset import Dataset
from genesift.data.findings import Audited, note
from genesift.data.read.sheet import Sheet
from genesift.data.source import Source
from genesift.wording import counted

GROUP_COLUMN = "genesift group"  # of the sheet: the name of each sample's group


def with_groups(dataset: Dataset, source: Source, copies: Ints | None = None) -> Audited[Dataset]:
    """For training, a cohort of one class, and validation samples, of which some may have no label."""
    copies = copies_within(dataset.values) if copies is None else copies
    (groups, names), findings = find_groups(dataset, users_sheet(dataset, source.path), source, copies)
    return replace(dataset, groups=groups, sheet=dataset.sheet.assign(**{GROUP_COLUMN: names})), findings


def with_batches(dataset: Dataset, source: Source) -> Audited[Dataset]:
    """For labelled samples, once their groups and cohorts are set."""
    (batches, names), findings = find_batches(dataset, users_sheet(dataset, source.path), source)
    return replace(dataset, batches=batches, batch_names=names), findings


def with_neighbourhoods(dataset: Dataset, source: Source) -> Audited[Dataset]:
    """For a study whose config leaves the groups open. Cohorts need none, as each is held out whole."""
    is_open = source.group is None and dataset.cohorts is None and not dataset.keeps_order
    if not is_open or (codes := neighbourhoods(dataset)) is None:
        return dataset, []
    message = (
        f"Samples of a like {dataset.target.outcome.noun} fall into small sets of near neighbours, as those of one "
        f"patient or subtype do. So that recognising a neighbour earns nothing, each of "
        f"{counted(count_of(codes), 'set')} is held out whole. If you know the patients, set `group`; if each sample "
        "is from another, set `group: none`."
    )
    return replace(dataset, neighbourhoods=codes), [note("groups", message)]


def users_sheet(dataset: Dataset, path: Path) -> Sheet:
    """Without the column that the audit added."""
    return Sheet.of(dataset.sheet.drop(columns=GROUP_COLUMN, errors="ignore"), path)
