"""The selection stage: each selector's gene subsets, from a split's `select` rows alone."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.errors import InputError
from genesift.evaluation.compiling_ahead import compiling_ahead
from genesift.evaluation.estimators import build, fit
from genesift.evaluation.fold import Fold
from genesift.evaluation.panel_search import PanelSearch
from genesift.evaluation.plug_in import load_plug_in, rank_with_foreign_selector
from genesift.evaluation.references import References
from genesift.evaluation.subsets import Panel, Selection, prefilter_size, searches_for_panels
from genesift.registry import ALL_GENES, BASELINES, PREFILTERS, SELECTORS
from genesift.selectors.base import GeneSelector
from genesift.settings import Step, Study, is_plug_in
from genesift.targets.survival import Survival


def select_in_folds(
    dataset: Dataset, study: Study, folds: Iterable[tuple[int, Fold]]
) -> dict[int, dict[str, Selection]]:
    results: dict[int, dict[str, Selection]] = {}
    done: dict[tuple[bytes, bool], dict[str, Selection]] = {}
    with compiling_ahead(study["selectors"]):
        for index, fold in folds:
            # The papers' schemes select once for many folds.
            key = (fold.split.select.tobytes(), fold.split.is_final)
            if key not in done:
                selection = FoldSelection(dataset, fold, study["gene_counts"], study["seed"])
                done[key] = {step["name"]: selection.run(step) for step in study["selectors"]}
            results[index] = done[key]
    return results


class FoldSelection:
    """Runs selectors on one fold, sharing its prepared values between them."""

    def __init__(self, dataset: Dataset, fold: Fold, gene_counts: Sequence[int], seed: int) -> None:
        self.dataset, self.fold, self.gene_counts = dataset, fold, gene_counts
        self.random_state = fold.split.random_state(seed)
        self.rows = fold.split.select
        self.target = dataset.target_of(self.rows)
        self.y = (
            dataset.unnamed(self.target.response())
            if self.target.outcome.is_classes
            else self.target.response()
        )
        groups = dataset.groups[self.rows]
        self.groups = groups if len(np.unique(groups)) < len(groups) else None
        self.genes = fold.candidates(dataset)
        if len(self.genes) == 0:
            raise InputError("None of `candidate_genes` is expressed and varies in a training fold.")
        self._references = References(dataset, fold, self.genes)
        self._values: dict[bool, Floats] = {}

    def run(self, step: Step) -> Selection:
        if step["method"] == ALL_GENES:
            return Selection(
                {"all": self.fold.preparation.genes}, {"all": Panel(self.fold.preparation.genes)}
            )
        selector = self.build(step)
        X, genes, filtered_out = self.candidates(step, getattr(selector, "wants_z_scores", True))
        start = time.process_time()
        if searches_for_panels(step, self.fold.for_assay, self.dataset.cohorts is not None):
            selector.shortlist = 1  # skips the selector's own search, since this one takes its place
            search = PanelSearch(selector, genes[self._rank(selector, step, X)[0]], self._references)
            ranking, panels = search.ranking, search.panels(self.gene_counts)
            subsets = {name: panel.genes for name, panel in panels.items()}
            seconds = time.process_time() - start
        else:
            order, chosen = self._rank(selector, step, X)
            seconds = time.process_time() - start
            ranking, subsets = genes[order], {name: genes[subset] for name, subset in chosen.items()}
            panels = self._references.panels(subsets)
        return Selection(
            subsets=subsets,
            panels=panels,
            ranking=np.concatenate([ranking, filtered_out]) if self.fold.split.is_final else None,
            seconds=seconds,
            n_iter=getattr(selector, "n_iter_", None),
        )

    def build(self, step: Step) -> Any:
        if is_plug_in(step):
            return load_plug_in(step, self.random_state)
        return build(step, SELECTORS, self.random_state)

    def candidates(self, step: Step, z_score: bool = True) -> tuple[Floats, Ints, Ints]:
        """The values that a selector sees, their genes, and the genes that its prefilter set aside."""
        if z_score and False in self._values:
            self._values = {True: self.fold.standardise(self._values[False], self.genes)}
        if z_score not in self._values:
            self._values.clear()  # before the other form is made, to hold one matrix at a time
            self._values[z_score] = self.fold.values(self.dataset, self.rows, self.genes, z_score)
        X, genes = self._values[z_score], self.genes
        size = prefilter_size(step, self.dataset.values.shape)
        if size is None or size >= len(genes):
            return X, genes, genes[:0]
        order = np.argsort(SELECTORS[PREFILTERS[self.target.outcome.gives]].load()().fit(X, self.y).ranking_)
        kept = np.sort(order[:size])
        return X.take(kept, axis=1), genes[kept], genes[order[size:]]

    def _outcome_for(self, selector: Any, step: Step) -> NDArray:
        if isinstance(self.target, Survival) and getattr(selector, "wants_survival", False):
            return self.target.records()
        return (
            self.y
            if self.target.outcome.is_classes or step["method"] not in BASELINES
            else self.target.bands()
        )

    def _rank(self, selector: Any, step: Step, X: Floats) -> tuple[Ints, dict[str, Ints]]:
        y = self._outcome_for(selector, step)
        if not isinstance(selector, GeneSelector):
            return rank_with_foreign_selector(selector, step, X, y, self.groups, self.gene_counts)
        selector.n_features_to_select = max(self.gene_counts)
        return np.argsort(fit(selector, step, X, y, self.groups).ranking_), selector.subsets(self.gene_counts)
