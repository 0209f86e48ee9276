"""Several cohorts as one data set. Each keeps its own scale, and its genes are matched with the others'."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, compress

import numpy as np
import pandas as pd

from genesift.arrays import Ints
from genesift.data import limits
from genesift.data.assemble import read_labelled
from genesift.data.audit.design import GROUP_COLUMN, with_batches, with_groups
from genesift.data.audit.labels import choose_classes, comparable, tally, tidy_labels
from genesift.data.audit.outcome import pooled
from genesift.data.audit.partitions import count_of, renumbered
from genesift.data.audit.question import check_offered_by_cohorts
from genesift.data.audit.tiny_cohorts import worth_keeping
from genesift.data.dataset import Dataset, gene_table
from genesift.data.findings import Audited, Finding, Findings, note, warning
from genesift.data.matching import ABSENT, matched_genes
from genesift.data.names import folded
from genesift.data.read.sheet import Sheet
from genesift.data.shared_samples import shared_samples
from genesift.data.source import Source
from genesift.errors import InputError
from genesift.outcomes import Outcome
from genesift.targets.target import Target
from genesift.wording import counted, listed, some

_OWN_IDS = "id in cohort {}"  # columns of a merged data set's `annotation`


def read_cohorts(source: Source, guess_scale: bool) -> Audited[Dataset]:
    findings = Findings()
    cohorts = [findings.take(_read_part(part, guess_scale)) for part in source.cohorts]
    check_offered_by_cohorts(source, [cohort.offered for cohort in cohorts])
    cohorts = list(compress(cohorts, findings.take(worth_keeping(cohorts, [c.name for c in cohorts]))))
    names, sizes = [cohort.name for cohort in cohorts], [len(cohort.samples) for cohort in cohorts]
    limits.check_samples(source.path, sum(sizes))
    target = findings.take(_merged_target([cohort.target for cohort in cohorts], source))
    annotation, columns = findings.take(_shared_genes(cohorts))
    merged = Dataset(
        name=source.name,
        values=np.vstack(
            [cohort.values.take(own, axis=1) for cohort, own in zip(cohorts, columns, strict=True)]
        ),
        sheet=_merged_sheets(cohorts),
        annotation=annotation,
        scale=cohorts[0].scale,
        target=target,
        groups=_apart([cohort.groups for cohort in cohorts]),
        cohorts=np.repeat(np.arange(len(cohorts)), sizes),
        cohort_names=names,
        cohort_scales=[(cohort.scale, cohort.floor) for cohort in cohorts],
        gaps_are_low=any(cohort.gaps_are_low for cohort in cohorts),
        species=cohorts[0].species,
        checksums={f"{c.name}: {file}": checksum for c in cohorts for file, checksum in c.checksums.items()},
    )
    if column := next(filter(None, (cohort.merged_column for cohort in cohorts)), None):
        labels = [c.sheet[c.merged_column] if c.merged_column else c.target.labels for c in cohorts]
        sheet = merged.sheet.rename(columns=lambda name: column if folded(name) == folded(column) else name)
        sheet[column] = tidy_labels(list(chain(*labels)), set(chain(*labels)))[0]
        merged = replace(merged, sheet=sheet, merged_column=column)
    if any(cohort.batches is not None for cohort in cohorts):
        batches = _apart([np.zeros_like(c.groups) if c.batches is None else c.batches for c in cohorts])
        batch_names = [f"{c.name}: {name}".rstrip(": ") for c in cohorts for name in c.batch_names or [""]]
        merged = replace(merged, batches=batches, batch_names=batch_names)
    return merged, findings


def with_cohort_column(dataset: Dataset, source: Source) -> Audited[Dataset]:
    """For a merged file, whose `cohort` names a column."""
    cells, findings = tidy_labels(Sheet.of(dataset.sheet, source.path).column(str(source.cohort), "cohort"))
    if unknown := [sample for sample, cell in zip(dataset.samples, cells, strict=True) if cell is None]:
        raise InputError(f"{source.path} gives no '{source.cohort}' for {listed(unknown)}. Fill it in.")
    names = list(dict.fromkeys(map(str, cells)))
    if len(names) < 2:
        raise InputError(f"'{source.cohort}' names only one cohort, {some(names)}. Remove `cohort`.")
    codes = np.array([names.index(str(cell)) for cell in cells])
    is_kept, about_tiny = worth_keeping(
        [dataset.take(np.flatnonzero(codes == k)) for k in range(len(names))], names
    )
    rows, names = np.flatnonzero(is_kept[codes]), list(compress(names, is_kept))
    scales, dataset = (
        [(dataset.scale, dataset.floor)] * len(names),
        dataset if is_kept.all() else dataset.take(rows),
    )
    dataset = replace(dataset, groups=np.arange(len(rows)), cohorts=renumbered(codes[rows]))
    return replace(dataset, cohort_names=names, cohort_scales=scales), findings + about_tiny


def with_shared_samples_grouped(dataset: Dataset, copies: Ints) -> Audited[Dataset]:
    """A sample that is in two cohorts must not be trained on while its other cohort is tested."""
    groups, names = dataset.groups.copy(), dataset.sheet[GROUP_COLUMN].to_numpy(copy=True)
    codes = range(len(dataset.cohort_names))
    cohorts, rows = map(dataset.cohort, codes), [np.flatnonzero(dataset.cohorts == code) for code in codes]
    findings = []
    places = np.argsort(np.concatenate(rows))  # of the samples, with the cohorts laid end to end
    for (a, b), shared in shared_samples(cohorts, np.sort(places[copies], axis=1)).items():
        pairs = [(rows[a][i], rows[b][j]) for i, j in shared]
        for first, second in pairs:
            members = groups == groups[second]
            groups[members], names[members] = groups[first], names[first]
        described = (f"{dataset.samples[first]} = {dataset.samples[second]}" for first, second in pairs)
        message = (
            f"'{dataset.cohort_names[a]}' and '{dataset.cohort_names[b]}' seem to share "
            f"{counted(len(pairs), 'sample')} ({some(described, 3)}). While one cohort is tested, "
            "its samples' twins are not trained on."
        )
        findings.append(warning("shared_samples", message))
    sheet = dataset.sheet.assign(**{GROUP_COLUMN: names})
    return replace(dataset, groups=renumbered(groups), sheet=sheet), findings


def with_own_ids(dataset: Dataset, code: int) -> Dataset:
    """One cohort, with its genes named as in its own file."""
    ids = dataset.annotation.get(_OWN_IDS.format(code), dataset.genes)
    return replace(dataset.cohort(code), annotation=dataset.annotation.set_axis(list(ids)))


def describe_cohorts(dataset: Dataset) -> Iterator[Finding]:
    bands = dataset.target.bands()
    for code, name in enumerate(dataset.cohort_names):
        rows = np.flatnonzero(dataset.cohorts == code)
        sizes, classes = np.bincount(bands[rows], minlength=bands.max() + 1), tally(dataset.target.take(rows))
        message = f"Cohort '{name}' has scale {dataset.cohort_scales[code][0]}. {classes}."
        if sizes.sum() < 2:
            raise InputError(
                f"Cohort '{name}' has only one sample, so its level cannot be measured. Leave it out."
            )
        if dataset.target.outcome is not Outcome.CLASSES:
            is_scored = dataset.target.take(rows).has_contrast
            reason = "None of its samples can be ranked against another, so it is not scored."
            yield note("cohorts", message) if is_scored else warning("cohorts", f"{message} {reason}")
            continue
        if np.count_nonzero(sizes) > 1 and not sizes[bands[dataset.cohorts != code]].any():
            raise InputError(f"Cohort '{name}' shares no class with the others. {classes}. Name them alike.")
        if np.count_nonzero(sizes) > 1:
            yield note("cohorts", message)
        else:
            reason = "With one class, its class cannot be told from its laboratory, so it is not scored."
            yield warning("cohorts", f"{message} {reason}")


def _read_part(part: Source, guess_scale: bool) -> Audited[Dataset]:
    findings = Findings()
    try:
        cohort = findings.take(read_labelled(part, guess_scale, is_part=True))
        cohort = findings.take(with_groups(cohort, part))
        if count_of(cohort.target.bands()) > 1:
            cohort = findings.take(with_batches(cohort, part))
    except InputError as error:
        raise InputError(f"Cohort '{part.name}': {error}") from error
    return cohort, [replace(finding, message=f"{part.name}: {finding.message}") for finding in findings]


def _merged_target(targets: list[Target], source: Source) -> Audited[Target]:
    if source.outcome is not Outcome.CLASSES:
        return pooled(targets, source), []
    findings = Findings()
    labels = findings.take(tidy_labels([label for target in targets for label in target.labels]))
    classes = findings.take(choose_classes(labels, source, source.path))
    if strange := sorted(set(filter(None, labels)) - set(classes.names)):
        raise InputError(
            f"A cohort's own `classes` gives {some(strange)}, and the data set's are {some(classes.names)}. Merge "
            "that cohort's labels into those."
        )
    return classes, findings


def _shared_genes(cohorts: list[Dataset]) -> Audited[tuple[pd.DataFrame, Ints]]:
    """The genes that every cohort has, and their columns in each."""
    columns, key = matched_genes(cohorts[0], cohorts)
    is_repeat = pd.Index(columns[0]).duplicated()  # a gene's probes all lead to its strongest
    columns = columns[:, (columns != ABSENT).all(axis=0) & ~is_repeat]
    if columns.shape[1] < 2:
        lacking = min(cohorts, key=lambda cohort: np.mean([bool(symbol) for symbol in cohort.symbols]))
        raise InputError(
            f"The cohorts have no genes in common. Give '{lacking.name}' an `annotation` with the symbols of its ids, "
            f"such as {some(lacking.genes, 3)}."
        )
    first = cohorts[0].annotation.iloc[columns[0]]
    genes = [
        gene if key == "id" else symbol or gene
        for gene, symbol in zip(first.index, first["symbol"], strict=True)
    ]
    table = gene_table(genes, first["symbol"].tolist(), first["name"].tolist())
    for code, cohort in enumerate(cohorts):
        table[_OWN_IDS.format(code)] = np.array(cohort.genes, dtype=object)[columns[code]]
    probes = " Of several probes for a gene, a cohort uses its strongest." if key == "symbol" else ""
    message = f"{counted(len(genes), 'gene')} are in every cohort, by {key}.{probes}"
    return (table, columns), [note("cohorts", message)]


def _merged_sheets(cohorts: list[Dataset]) -> pd.DataFrame:
    """Cohorts may number their samples alike. Then every id gets its cohort's name in front."""
    ids = [sample for cohort in cohorts for sample in cohort.samples]
    are_distinct, sheets = len(set(ids)) == len(ids), []
    spellings = {comparable(name): name for cohort in reversed(cohorts) for name in cohort.sheet}
    for cohort in cohorts:
        sheet = cohort.sheet.rename(columns=lambda name: spellings[comparable(name)])
        sheet = sheet.loc[:, ~sheet.columns.duplicated()]
        sheet = sheet.assign(**{GROUP_COLUMN: f"{cohort.name}: " + sheet[GROUP_COLUMN]})
        sheets.append(sheet if are_distinct else sheet.set_axis(f"{cohort.name}: " + sheet.index))
    return pd.concat(sheets).fillna("")


def _apart(codes: list[Ints]) -> Ints:
    starts = np.cumsum([0, *(own.max() + 1 for own in codes[:-1])])
    return np.concatenate([own + start for own, start in zip(codes, starts, strict=True)])
