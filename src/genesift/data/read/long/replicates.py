"""One value for each sample and gene, from its replicates."""

from pathlib import Path

import numpy as np
import pandas as pd

from genesift.arrays import Floats, Ints
from genesift.data.findings import Audited, note, warning
from genesift.data.read.long.wells import UNDETECTED, Wells
from genesift.errors import InputError
from genesift.scales import Scale
from genesift.wording import counted, some

_STRAY = 2.0  # cycles from the median: four times as much or as little is no error of pipetting
_HIGH_SD = 0.5  # cycles; QuantStudio flags replicates at the same
_UNRELATED_SD, _FEWEST_SETS = 1.0, 5  # cycles, in most of at least so many sets of wells
_UNRELATED_RATIO = 0.5  # to the spread of the samples' means. Unrelated rows reach 1, and replicates 0.2.


def averaged(path: Path, wells: Wells, samples: Ints, genes: Ints) -> Audited[Floats]:
    """A matrix of the replicates' means. `samples` and `genes` are the rows' codes.

    Of cycles, it is the mean of the wells that amplified and are no strays, and undetected if none amplified.
    """
    means = np.full((samples.max() + 1, genes.max() + 1), np.nan)
    cells, values = samples * means.shape[1] + genes, wells.rows["value"].to_numpy()
    if np.bincount(cells).max() == 1:
        means.flat[cells] = values
        return means, []
    are_cycles = wells.scale is Scale.CT
    is_dark = (values == UNDETECTED) & are_cycles
    measured, cells_measured = (own[~np.isnan(values) & ~is_dark] for own in (values, cells))
    sets = pd.Series(measured).groupby(cells_measured)
    is_stray = are_cycles & (np.abs(measured - sets.transform("median").to_numpy()) > _STRAY)
    kept = pd.Series(measured).mask(is_stray).groupby(cells_measured).mean()
    means.flat[cells[is_dark]] = UNDETECTED
    means.flat[kept.index] = kept

    def places(these: pd.Index) -> list[str]:
        rows = wells.rows.iloc[
            np.unique(cells, return_index=True)[1][np.searchsorted(np.unique(cells), these)]
        ]
        return [f"{gene} in {sample}" for gene, sample in zip(rows["gene"], rows["sample"], strict=True)]

    spreads = sets.std().dropna().sort_values(ascending=False, kind="stable")
    if not (are_cycles or spreads.any()):  # a report of peptides repeats its proteins' values
        return means, []
    if are_cycles:
        are_unrelated = len(spreads) >= _FEWEST_SETS and spreads.median() > _UNRELATED_SD
    else:
        between = kept.groupby(kept.index % means.shape[1]).std()
        ratios = (spreads / between.reindex(spreads.index % means.shape[1]).to_numpy())[spreads > 0].dropna()
        are_unrelated = len(ratios) > 0 and ratios.median() > _UNRELATED_RATIO
    if are_unrelated:
        raise InputError(
            f"{path} has several rows for a sample and gene, such as {some(places(spreads.index[:1]))}, but they "
            "differ so much that they are no replicates. Give each sample and each gene a name "
            "of its own, in all files."
        )
    if not are_cycles:
        message = (
            f"Averaged the rows that repeat a sample and gene: {some(places(spreads.index[spreads > 0]))}."
        )
        return means, [warning("replicates", message)]

    rule = f"Replicate wells were averaged: those that amplified, and lie within {_STRAY:g} cycles of their median."
    if is_stray.any():
        rule += f" Left out for lying farther: {counted(int(is_stray.sum()), 'well')}."
    at_odds = (
        spreads.index[spreads > _HIGH_SD].append(kept.index.intersection(pd.Index(cells[is_dark]))).unique()
    )
    odds = (
        f"Replicates disagree for {counted(len(at_odds), 'value')}, by a standard deviation over {_HIGH_SD:g} "
        f"cycles or in that only some amplified: {some(places(at_odds), 20)}."
    )
    return means, [note("replicates", rule), *([warning("replicates", odds)] if len(at_odds) else [])]
