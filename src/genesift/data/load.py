"""From a source to an audited data set."""

from dataclasses import replace

from genesift.data.assemble import read_labelled
from genesift.data.audit.confounders import with_confounders
from genesift.data.audit.copies import copies_within
from genesift.data.audit.design import with_batches, with_groups, with_neighbourhoods
from genesift.data.audit.groups import check_groups
from genesift.data.audit.labels import tally
from genesift.data.audit.outcome import check_outcome, pooled
from genesift.data.audit.sex import find_sex
from genesift.data.candidates import with_gene_lists
from genesift.data.cohorts import (
    describe_cohorts,
    read_cohorts,
    with_cohort_column,
    with_shared_samples_grouped,
)
from genesift.data.dataset import Dataset
from genesift.data.findings import Audited, Finding, Findings, note
from genesift.data.source import Source
from genesift.outcomes import Outcome
from genesift.wording import counted


def load_dataset(source: Source, n_folds: int, guess_scale: bool = False) -> Audited[Dataset]:
    """Read and audit one item of the config's `datasets`.

    Without `scale`, values that leave a doubt are an error, or with `guess_scale` a warning.
    """
    findings = Findings()
    if source.cohorts:
        dataset = findings.take(read_cohorts(source, guess_scale))
    else:
        dataset = findings.take(read_labelled(source, guess_scale))
        if source.cohort is not None:
            dataset = findings.take(with_cohort_column(dataset, source))
    if source.outcome is not Outcome.CLASSES:
        dataset = replace(dataset, target=pooled([dataset.target], source))
        findings += check_outcome(dataset, source)
    copies = copies_within(dataset.values)
    if not source.cohorts:
        dataset = findings.take(with_groups(dataset, source, copies))
        dataset = findings.take(with_batches(dataset, source))
    if dataset.cohorts is not None:
        findings += describe_cohorts(dataset)
        dataset = findings.take(with_shared_samples_grouped(dataset, copies))
    sex = findings.take(find_sex(dataset, source))
    dataset = findings.take(with_confounders(dataset, source, sex))
    dataset = findings.take(with_neighbourhoods(dataset, source))
    findings += check_groups(dataset.groups, dataset.target, n_folds, source.path)
    dataset = findings.take(with_gene_lists(dataset, source))
    return dataset, [_overview(dataset), *findings]


def _overview(dataset: Dataset) -> Finding:
    shape = f"{counted(len(dataset.samples), 'sample')} and {counted(len(dataset.genes), 'gene')}"
    scale = dataset.scale if len(dataset.scales) == 1 else "mixed"
    return note("data", f"{shape}, with scale {scale}. {tally(dataset.target)}.")
