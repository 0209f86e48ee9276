"""Gives each panel its reference genes: steady, abundant genes that show how much of a sample was loaded."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.fold import LARGEST_ASSAY, Fold
from genesift.evaluation.subsets import Panel
from genesift.prepare.assay import without_loading
from genesift.prepare.clouds import Clouds

_RIDGE = 1.0
_CLEAR_GAIN = 1.1


class References:
    """The reference genes that one fold offers."""

    def __init__(self, dataset: Dataset, fold: Fold, candidates: Ints) -> None:
        self.dataset, self.fold = dataset, fold
        positions = fold.positions(candidates)
        levels, sd = fold.preparation.mean[positions], fold.preparation.sd[positions]
        is_faint = levels < np.median(levels)
        self.steadiest = candidates[np.lexsort((sd, is_faint))[: 2 * LARGEST_ASSAY]]

    def panels(self, subsets: dict[str, Ints]) -> dict[str, Panel]:
        """Reference genes take the place of a subset's last genes, so that it keeps the size that names it."""
        sizes = {name: int(name) if name.isdecimal() else len(genes) + 1 for name, genes in subsets.items()}
        is_assay = {name: self.fold.for_assay and size <= LARGEST_ASSAY for name, size in sizes.items()}
        return {
            name: self._panel(genes, max(sizes[name], 2)) if is_assay[name] else Panel(genes)
            for name, genes in subsets.items()
        }

    def _panel(self, markers: Ints, size: int) -> Panel:
        """There is always one. More are taken where markers that all move one way need them."""
        offered = self.steadiest[~np.isin(self.steadiest, markers)][: size // 2]
        if len(offered) == 0:
            return Panel(markers)
        genes, rows = np.concatenate([markers, offered]), self.fold.split.select
        clouds = Clouds.of(self.fold.values(self.dataset, rows, genes), self.dataset.y[rows])
        sd = self.fold.preparation.sd[self.fold.positions(genes)]
        best, best_separation = Panel(markers), -np.inf
        for count in sorted(
            {min(max(size // share, 1), len(offered)) for share in (LARGEST_ASSAY, 10, 5, 3, 2)}
        ):
            kept = np.r_[: min(size - count, len(markers)), len(markers) : len(markers) + count]
            separation = _separation(clouds, kept, sd)
            if separation > _CLEAR_GAIN * best_separation:
                best, best_separation = Panel(genes[kept], count), separation
        return best


def _separation(clouds: Clouds, kept: Ints, sd: Floats) -> float:
    """The squared distance between classes that gives the same bound on the error as all the pairs' do."""
    mapping = without_loading(np.eye(len(sd))[:, kept], sd[kept])
    separations = clouds.through(mapping).separations(_RIDGE)
    return float(-8 * (np.logaddexp.reduce(-separations / 8) - np.log(len(separations))))
