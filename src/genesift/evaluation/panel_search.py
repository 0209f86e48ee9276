"""The default selector's panels, where each is normalised by its own genes: one search for markers and references."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri

from genesift.arrays import Bools, Floats, Ints
from genesift.evaluation.fold import LARGEST_ASSAY
from genesift.evaluation.references import References, without
from genesift.evaluation.subsets import Panel
from genesift.prepare.clouds import Clouds
from genesift.selectors.moderated_lda import SEARCH_DEPTH, ModeratedLDA, shortlist_for
from genesift.selectors.ridge_search import RidgeSearch
from genesift.selectors.zero_sum import zero_sum_search

_FEWEST_MARKERS, _N_STEADY = 100, 30  # on the shortlist
_RIDGE = 4.0  # times the selector's own, and shared between the classes; see benchmarks/panels.py
_RIDGE_ACROSS_COHORTS = 32.0  # correlations travel between platforms worse than changes do

# A gene's effect is the spread of its class means, in deviations within the classes.
_FLAT = 0.25  # an effect that marks nothing in a study of any size; with two classes, a Cohen's d of 0.5
_LUCKY_GENES = 0.5  # nor does one that so many of the candidates would reach by luck
_FLAT_SHARE = 0.5  # unless it is over this share of the panel's largest


@dataclass(frozen=True)
class _Order:
    """Genes in the order in which they enter a panel."""

    genes: Ints
    effects: Floats  # NaN for those that come from the ranking


class PanelSearch:
    """Every panel is the start of one order: the genes that the search took, and then the rest of the ranking."""

    def __init__(self, selector: ModeratedLDA | RidgeSearch, ranking: Ints, references: References) -> None:
        self._selector, self._references = selector, references
        self._dataset, self._fold = references.dataset, references.fold
        self._y = self._dataset.target.take(self._fold.split.select).bands()
        self._luck = _lucky_effect(np.bincount(self._y), len(ranking))
        markers = ranking[: max(shortlist_for(self._y.max() + 1), _FEWEST_MARKERS)]
        self._orders = [self._search(markers, steady[:_N_STEADY], ranking) for steady in references.offers]
        searched = self._orders[0].genes[:SEARCH_DEPTH]
        leading = searched[np.isin(searched, markers)]
        self.ranking = np.concatenate([leading, without(ranking, leading)])

    def panels(self, sizes: Sequence[int]) -> dict[str, Panel]:
        return {
            str(size): self._references.best_of([self._panel(order, size) for order in self._orders])
            if size <= LARGEST_ASSAY
            else self._references.panels({str(size): self.ranking[:size]})[str(size)]
            for size in sizes
        }

    def _search(self, markers: Ints, steady: Ints, ranking: Ints) -> _Order:
        dataset, rows, fixed = self._dataset, self._fold.split.select, self._references.fixed
        genes = np.concatenate([fixed, without(np.concatenate([markers, without(steady, markers)]), fixed)])
        logs = self._fold.values(dataset, rows, genes, z_score=False)
        clouds = Clouds.of(logs, self._y)
        given, depth = np.arange(len(fixed)), min(max(SEARCH_DEPTH, len(fixed)), len(genes))
        contrasts, deviations, ridge = (
            clouds.means - clouds.centre,
            np.sqrt(clouds.covariance.diagonal()),
            _RIDGE,
        )
        if isinstance(self._selector, RidgeSearch):
            chosen = self._selector.search(logs, given, depth, self._fold.for_assay)
        else:
            if dataset.cohorts is not None:
                errors = _disagreement(logs - clouds.means[self._y], self._y, dataset.cohorts[rows])
                contrasts, ridge = contrasts - np.clip(contrasts, -errors, errors), _RIDGE_ACROSS_COHORTS
            scales, ridge = self._selector.scales(deviations), ridge * self._selector.ridge / len(contrasts)
            chosen = zero_sum_search(
                contrasts, clouds.covariance, scales, ridge, given, depth, self._fold.for_assay
            )
        # Genes from outside `candidate_genes` serve only to balance those from inside.
        last_allowed = np.flatnonzero(dataset.is_candidate[genes[chosen]]).max(initial=0)
        chosen = chosen[: max(last_allowed + 1, len(fixed), 2)]
        effects = clouds.means.std(axis=0)[chosen] / np.maximum(deviations[chosen], 1e-12)
        rest = without(ranking[: LARGEST_ASSAY + len(chosen)], genes[chosen])
        return _Order(np.concatenate([genes[chosen], rest]), np.append(effects, np.full(len(rest), np.nan)))

    def _panel(self, order: _Order, size: int) -> Panel:
        genes = order.genes[: max(size, self._references.fewest_genes, 2 if self._fold.for_assay else 1)]
        is_reference = self._roles(genes, order.effects[: len(genes)])
        return Panel(genes[np.argsort(is_reference, kind="stable")], int(is_reference.sum()))

    def _roles(self, genes: Ints, effects: Floats) -> Bools:
        """Unless the user named the references, they are the genes that hardly differ between classes."""
        if len(self._references.given) or not self._fold.for_assay:
            return self._dataset.is_reference[genes]
        is_flat = effects < min(max(_FLAT, self._luck), _FLAT_SHARE * float(np.nanmax(effects)))
        return (is_flat | ~self._dataset.is_candidate[genes]) & ~self._dataset.is_required[genes]


def _disagreement(residuals: Floats, y: Ints, cohorts: Ints) -> Floats:
    """The standard error of each contrast, with the C cohorts as the units: √(Σ e² C / (C - 1)).

    e is a cohort's pull on the contrast: its residuals' share of the class's mean, less that of the mean class.
    """
    shares = (y == np.arange(y.max() + 1)[:, None]) / np.bincount(y)[:, None]
    shares -= shares.mean(axis=0)
    pulls = np.array([shares[:, cohorts == code] @ residuals[cohorts == code] for code in np.unique(cohorts)])
    return np.sqrt((pulls**2).sum(axis=0) * len(pulls) / max(len(pulls) - 1, 1))


def _lucky_effect(sizes: Ints, n_genes: int) -> float:
    """Where K classes of these sizes do not differ, K effect² / mean(1 / size) is about χ² on K - 1 degrees."""
    return float(np.sqrt(chdtri(len(sizes) - 1, _LUCKY_GENES / n_genes) * np.mean(1 / sizes) / len(sizes)))
