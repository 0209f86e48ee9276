"""Makes a selector's subsets into panels, with the genes that the user asked for and with reference genes.

Those are steady, abundant genes that show how much of a sample was loaded.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.linalg.lapack import dposv

from genesift.arrays import Bools, Floats, Ints
from genesift.data.dataset import Dataset
from genesift.errors import InputError
from genesift.evaluation.fold import LARGEST_ASSAY, Fold
from genesift.evaluation.subsets import Panel
from genesift.prepare.clouds import Clouds
from genesift.wording import some

_RIDGE = 1.0
_CLEAR_GAIN = 1.08
_FEW_GENES = 50

Judge = Callable[[Ints], float]
"""How well a panel parts the classes."""


class References:
    """The genes that one fold adds to a selector's."""

    def __init__(self, dataset: Dataset, fold: Fold, candidates: Ints) -> None:
        self.dataset, self.fold = dataset, fold
        self.given = self._usable(dataset.is_reference, "reference_genes")
        self.required = without(self._usable(dataset.is_required, "required_genes"), self.given)
        self.fixed = np.concatenate([self.required, self.given])
        self.fewest_genes = max(len(self.required), 1) + len(self.given)
        self._bands = dataset.target.take(fold.split.select).bands()
        self.steadiest = _steadiest(fold, candidates)
        self.offers = [candidates[:0]]  # lists of steady genes, to take references from
        if fold.for_assay and not len(self.given):
            usable = fold.preparation.genes[~dataset.is_excluded[fold.preparation.genes]]
            is_short_list = len(candidates) <= LARGEST_ASSAY and not dataset.is_candidate[usable].all()
            self.offers = [self.steadiest, _steadiest(fold, usable)] if is_short_list else [self.steadiest]

    def panels(self, subsets: dict[str, Ints]) -> dict[str, Panel]:
        """The added genes take the place of a subset's last ones, so that it keeps the size that names it."""
        panels, wanted = {}, {}
        for name, subset in subsets.items():
            markers = np.concatenate([self.required, without(subset, self.fixed)])
            size = int(name) if name.isdecimal() else len(markers) + max(len(self.given), 1)
            size = max(size, self.fewest_genes)
            panels[name] = Panel(
                np.concatenate([markers[: size - len(self.given)], self.given]), len(self.given)
            )
            if not len(self.given) and self.fold.for_assay and size <= LARGEST_ASSAY:
                size = max(size, 2)
                most = min(size // 2, size - len(self.required))
                wanted[name] = markers, size, [without(steady, markers)[:most] for steady in self.offers]
        if wanted:
            judge = self._judge(
                [part for markers, _, offers in wanted.values() for part in (markers, *offers)]
            )
            for name, (markers, size, offers) in wanted.items():
                panels[name] = self.best_of([_with_references(markers, size, own, judge) for own in offers])
        return panels

    def best_of(self, panels: Sequence[Panel]) -> Panel:
        """Of one panel for each of `offers`.

        If a short list of candidates holds only markers of one direction, other genes must be the references.
        """
        if len(panels) == 1:
            return panels[0]
        own, other = map(self._judge([genes for genes, _ in panels]), (genes for genes, _ in panels))
        return panels[1] if other > 2 * own + 1 else panels[0]

    def _usable(self, is_asked: Bools, key: str) -> Ints:
        """A training fold does without a gene that it cannot measure, but the signature may not."""
        usable = self.fold.preparation.genes[is_asked[self.fold.preparation.genes]]
        if self.fold.split.is_final and len(lost := without(np.flatnonzero(is_asked), usable)):
            names = some([self.dataset.genes[gene] for gene in lost], 3)
            raise InputError(
                f"`{key}` names {names}, which the data show as constant, mostly missing or not expressed. "
                "A panel cannot use such a gene, so take it off the list."
            )
        return usable

    def _judge(self, lists: Sequence[Ints]) -> Judge:
        """For panels that are made of these genes."""
        genes, rows = np.unique(np.concatenate(lists)), self.fold.split.select
        clouds = Clouds.of(self.fold.values(self.dataset, rows, genes), self._bands)
        sd = self.fold.preparation.sd[self.fold.positions(genes)]
        return lambda panel: _separation(clouds, sd, genes.searchsorted(panel))


def without(genes: Ints, others: Ints) -> Ints:
    """In their order."""
    is_kept = np.ones(max(genes.max(initial=0), others.max(initial=0)) + 1, dtype=bool)
    is_kept[others] = False
    return genes[is_kept[genes]]


def _with_references(markers: Ints, size: int, offered: Ints, judge: Judge) -> Panel:
    """It has one reference gene if any is left, and more where markers that all move one way need them."""
    counts = sorted({min(max(size // share, 1), len(offered)) for share in (LARGEST_ASSAY, 5, 3, 2)})
    best, best_separation = Panel(markers), -np.inf
    for count in counts:
        genes = np.concatenate([markers[: size - count], offered[:count]])
        if (separation := judge(genes)) <= _CLEAR_GAIN * best_separation:
            break
        best, best_separation = Panel(genes, count), separation
    return best


def _steadiest(fold: Fold, genes: Ints) -> Ints:
    """Abundant genes come first, where there are enough to choose from."""
    positions = fold.positions(genes)
    levels, sd = fold.preparation.mean[positions], fold.preparation.sd[positions]
    is_faint = (levels < np.median(levels)) & (len(genes) > _FEW_GENES)
    return genes[np.lexsort((sd, is_faint))[: 2 * LARGEST_ASSAY]]


def _separation(clouds: Clouds, sd: Floats, kept: Ints) -> float:
    """The squared distance between classes that gives the same bound on the error as all the pairs' do.

    An assay takes the loading's direction u out of the z-scores. For the widened covariance A, that leaves
    the metric A⁻¹ - A⁻¹u uᵀA⁻¹ / uᵀA⁻¹u.
    """
    covariance, u = clouds.covariance[kept].take(kept, axis=1), 1 / sd[kept]
    variance_left = covariance.trace() - u @ covariance @ u / (u @ u)
    covariance.flat[:: len(kept) + 1] += _RIDGE * max(variance_left / len(kept), 1e-9)
    sides = np.vstack([u, clouds.means.take(kept, axis=1)])
    products = sides @ dposv(covariance.T, sides.T, overwrite_a=True)[1]
    inner = (products[1:, 1:] - products[1:, :1] * products[0, 1:] / products[0, 0]).tolist()
    pairs = [2 * inner[a][b] - inner[a][a] - inner[b][b] for a in range(len(inner)) for b in range(a)]
    return float(-8 * (np.logaddexp.reduce(np.divide(pairs, 8)) - np.log(len(pairs))))
