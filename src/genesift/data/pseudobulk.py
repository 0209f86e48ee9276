"""From single cells to one sample for each donor. The cells are read in blocks, and stay as sparse as they are."""

from dataclasses import replace

import numpy as np
import pandas as pd

from genesift.arrays import Floats, Ints
from genesift.data import limits
from genesift.data.audit.partitions import UNKNOWN, codes_of, count_of, crossed
from genesift.data.audit.question import picked
from genesift.data.audit.single_cells import FEWEST_CELLS
from genesift.data.findings import Audited, Findings, note, warning
from genesift.data.names import made_unique
from genesift.data.read.joined import Joined, join
from genesift.data.read.matrix import Matrix, are_whole
from genesift.data.read.sheet import Sheet
from genesift.data.source import Source
from genesift.errors import InputError
from genesift.scales import Scale
from genesift.wording import counted, some

_BLOCK = 10_000_000  # values at a time
_SPARSER = 5  # times as many, zeros included, if those are not stored
_LARGEST_LOG = 20  # estimated counts have fractions too, and some are larger than this


def summed(matrix: Matrix, sheet: Sheet | None, source: Source, keep_unlisted: bool) -> Audited[Joined]:
    """The sample sheet may describe the cells or, if it is far shorter, the donors."""
    findings = Findings()
    is_of_cells = sheet is not None and 2 * len(sheet.columns[0][1]) > len(matrix.sample_rows())
    cells = findings.take(join(matrix, sheet if is_of_cells else None, source, keep_unlisted))
    cells = findings.take(picked(cells, source, "cell"))
    codes, names = findings.take(_samples(cells.sheet, source))
    limits.check_values(matrix.path, len(names) * len(matrix.genes))
    sizes = np.bincount(codes[codes != UNKNOWN])
    values = _sums(cells, codes, source)
    scale = source.scale or Scale.COUNTS
    sums = replace(
        matrix,
        cells=values if scale is Scale.COUNTS else values / sizes[:, None],
        samples=names,
        sheet=_shared_columns(cells.sheet, codes),
        scale=scale,
        has_ids=True,
        words={},
        not_samples=frozenset(),
    )
    message = (
        f"{'Summed' if scale is Scale.COUNTS else 'Averaged'} {counted(int(sizes.sum()), 'cell')} by "
        f"'{source.pseudobulk}' into {counted(len(names), 'sample')}, of {sizes.min():,} to {sizes.max():,} cells."
    )
    joined, of_donors = join(sums, None if is_of_cells else sheet, source, keep_unlisted)
    return replace(joined, offered=cells.offered), [*findings, note("pseudobulk", message), *of_donors]


def _samples(sheet: Sheet, source: Source) -> Audited[tuple[Ints, list[str]]]:
    """Each cell's sample, or UNKNOWN. A donor has one for each outcome, group, batch or cohort that its cells have."""
    parts = [sheet.column(str(source.pseudobulk), "pseudobulk")]
    codes = donors = codes_of(parts[0])
    for key, name in source.columns.items():
        if name in sheet:
            finer = crossed(codes, codes_of(cells := sheet.column(name, key)))
            if count_of(finer[donors != UNKNOWN]) > count_of(codes[donors != UNKNOWN]):
                codes, parts = finer, [*parts, cells]
    _, first, codes, sizes = np.unique(codes, return_index=True, return_inverse=True, return_counts=True)
    names = np.array([" ".join(cells[row] for cells in parts).strip() for row in first], object)
    is_known, findings = donors[first] != UNKNOWN, []
    if not (is_kept := is_known & (sizes >= FEWEST_CELLS)).any():
        raise InputError(
            f"{sheet.path}: no value of '{source.pseudobulk}' has {FEWEST_CELLS} cells or more. Name the column of "
            "donors as `pseudobulk`, or remove it if the samples are not single cells."
        )
    if few := [f"{names[code]} ({sizes[code]})" for code in np.flatnonzero(is_known & ~is_kept)]:
        message = f"Left out, as they have fewer than {FEWEST_CELLS} cells: {some(few, 50)}."
        findings.append(warning("few_cells", message))
    if n_unknown := int(sizes[~is_known].sum()):
        message = f"Left out {counted(n_unknown, 'cell')} without a '{source.pseudobulk}'."
        findings.append(warning("few_cells", message))
    places = np.where(is_kept, np.cumsum(is_kept) - 1, UNKNOWN)
    return (places[codes], made_unique(names[is_kept].tolist())), findings


def _sums(cells: Joined, codes: Ints, source: Source) -> Floats:
    from scipy.sparse import csc_array, issparse  # slow to import

    matrix, is_used = cells.matrix, codes != UNKNOWN
    rows, genes = np.array(cells.rows)[is_used], matrix.gene_columns()
    if matrix.words:
        matrix.values(rows.tolist(), genes)  # refuses text among the values
    members = csc_array((np.ones(len(rows)), (codes[is_used], rows)), (codes.max() + 1, len(matrix.samples)))
    values = matrix.cells.tocsr() if issparse(matrix.cells) else matrix.cells  # type: ignore[attr-defined]
    step = 1 + _BLOCK * (_SPARSER if issparse(values[:1]) else 1) // len(matrix.genes)
    sums, largest = np.zeros((members.shape[0], len(matrix.genes))), 0.0
    for start in np.unique(rows // step) * step:
        part = members[:, start : start + step] @ (block := values[start : start + step])
        largest = max(largest, np.fmax.reduce(block.data if issparse(block) else block, axis=None, initial=0))
        sums += part.toarray() if issparse(part) else part
    may_be_logs = source.scale is None or (source.scale is Scale.COUNTS and largest < _LARGEST_LOG)
    if may_be_logs and not are_whole(sums[:, genes]):
        raise InputError(
            f"{matrix.path}: the cells' values are not counts, so their sums would mean nothing. Name the counts as "
            "`layer`. If there are none, set `scale` to log or linear, and each donor's cells are averaged."
        )
    return sums


def _shared_columns(sheet: Sheet, codes: Ints) -> Sheet:
    """Those on which most samples' cells agree. A sample whose cells differ has an empty cell."""
    rows, columns = np.flatnonzero(codes != UNKNOWN), []
    first = rows[np.unique(codes[rows], return_index=True)[1]]
    for name, cells in sheet.columns:
        kinds = pd.factorize(np.array(cells, object))[0]
        if len(np.unique(kinds)) <= 2 * len(first):  # it may only be spelt in several ways
            kinds = codes_of(cells)
        agree = np.bincount(codes[rows], kinds[rows] != kinds[first][codes[rows]]) == 0
        if 2 * agree.sum() > len(first):
            columns.append((name, [cells[row] if own else "" for row, own in zip(first, agree, strict=True)]))
    return replace(sheet, columns=columns, disputed={})
