"""How much the gene subsets of different folds agree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.targets.interval import Z_95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def jaccard_matrix(subsets: Sequence[Ints]) -> Floats:
    members = _membership(subsets)
    shared, sizes = members @ members.T, members.sum(axis=1)
    return shared / (sizes[:, None] + sizes - shared)


def mean_jaccard(subsets: Sequence[Ints]) -> float:
    """The mean over all pairs; NaN for a single subset."""
    if len(subsets) < 2:
        return np.nan
    return float(jaccard_matrix(subsets)[np.triu_indices(len(subsets), k=1)].mean())


def nogueira(subsets: Sequence[Ints], n_genes: int) -> Estimate:
    """Nogueira, Sechidis and Brown's index (JMLR 2018) with its 95% interval: 1 if the subsets are all
    the same, about 0 if they are random, and NaN for a single subset or if all genes are always chosen.
    """
    members = _membership(subsets)
    n_subsets, frequencies, shares = len(members), members.mean(axis=0), members.sum(axis=1) / n_genes
    share = shares.mean()
    chance_variance = share * (1 - share)
    if n_subsets < 2 or chance_variance <= 0:
        return Estimate(np.nan, np.nan, np.nan)
    variance = n_subsets / (n_subsets - 1) * (frequencies * (1 - frequencies)).sum() / n_genes
    index = 1 - variance / chance_variance
    size_term = index / 2 * (2 * shares * share - shares - share + 1)
    influences = (members @ frequencies / n_genes - shares * share + size_term) / chance_variance
    margin = Z_95 * 2 * influences.std() / np.sqrt(n_subsets)
    return Estimate(float(index), float(index - margin), float(min(index + margin, 1)))


def _membership(subsets: Sequence[Ints]) -> Floats:
    """A row for each subset, and a column for each gene that is in any."""
    genes, columns = np.unique(np.concatenate(subsets), return_inverse=True)
    members = np.zeros((len(subsets), len(genes)))
    members[np.repeat(np.arange(len(subsets)), [len(subset) for subset in subsets]), columns] = 1
    return members
