"""All folds' results, gathered into arrays for the tables, the signature and the figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.data.nuisance import Nuisance
from genesift.evaluation.fold import Fold
from genesift.evaluation.subsets import Panel, Pipeline, Selection
from genesift.settings import Study
from genesift.targets.compared import Compared
from genesift.targets.target import Target


@dataclass(frozen=True)
class CrossValidated(Compared):
    pipelines: list[Pipeline]
    tested: Ints  # the data set's rows that have scores: all, unless the split is fixed
    target: Target  # of the tested samples
    groups: Ints  # of the tested samples
    strata: Ints | None  # of the tested samples
    cohorts: Ints | None  # of the tested samples, if each was tested as a new cohort
    nuisances: list[Nuisance]  # of the tested samples
    scores: Floats  # (pipelines, repeats, tested samples, columns), all out of fold
    folds: Ints  # (repeats, tested samples), the number of the split that tested each
    selections: dict[str, list[Selection]]  # by selector, one for each distinct set of `select` rows
    selection_numbers: list[int]  # which of those each split has
    final: dict[str, Selection]  # by selector, on all samples
    final_fold: Fold
    final_scores: dict[Pipeline, Floats]  # at zero and at each unit vector; see Fold.train_and_test
    n_usable_genes: int
    selection_saw_test: bool

    @cached_property
    def predictions(self) -> Ints:
        return self.scores.argmax(axis=-1)

    def subsets(self, selector: str, subset: str) -> list[Ints]:
        return [selection.subsets[subset] for selection in self.selections[selector]]

    def measures(self, scores: Floats) -> Mapping[str, Floats]:
        return self.compared.measures(scores)

    def panel(self, pipeline: Pipeline, split: int | None = None) -> Panel:
        """By default, that of the final fit."""
        selector = pipeline.selector
        selection = (
            self.final[selector]
            if split is None
            else self.selections[selector][self.selection_numbers[split]]
        )
        return selection.panels[pipeline.subset]

    def frequencies(self, selector: str, subset: str, genes: Ints) -> Floats:
        return frequencies(self.subsets(selector, subset), genes)

    def panels(self, selector: str, subset: str) -> list[Ints]:
        return [selection.panels[subset].genes for selection in self.selections[selector]]

    def mean_size(self, selector: str, subset: str) -> float:
        """Of the panels, with their reference genes."""
        return float(np.mean([len(genes) for genes in self.panels(selector, subset)]))


def frequencies(subsets: Sequence[Ints], genes: Ints) -> Floats:
    """The share of the subsets that hold each of `genes`."""
    return np.bincount(np.concatenate(subsets), minlength=genes.max() + 1)[genes] / len(subsets)


def gather(
    dataset: Dataset,
    folds: Sequence[Fold],
    selections: Mapping[int, Mapping[str, Selection]],
    scores: Mapping[int, Mapping[Pipeline, Floats]],
    study: Study,
) -> CrossValidated:
    selectors = [step["name"] for step in study["selectors"]]
    splits = [fold.split for fold in folds[:-1]]
    # A level of SVM-RCE can be absent from a fold that has few usable genes.
    pipelines = [p for p in scores[0] if all(p in scores[index] for index in range(len(splits)))]
    pipelines.sort(key=lambda pipeline: selectors.index(pipeline.selector))
    tested = np.unique(np.concatenate([split.test for split in splits]))

    shape = (splits[-1].repeat + 1, len(tested))
    gathered = np.empty((len(pipelines), *shape, scores[0][pipelines[0]].shape[1]))
    fold_numbers = np.empty(shape, dtype=int)
    for index, split in enumerate(splits):
        places = np.searchsorted(tested, split.test)
        gathered[:, split.repeat, places] = [scores[index][pipeline] for pipeline in pipelines]
        fold_numbers[split.repeat, places] = index

    last_with = {split.select.tobytes(): index for index, split in enumerate(splits)}
    distinct, number_of = last_with.values(), {rows: number for number, rows in enumerate(last_with)}
    return CrossValidated(
        pipelines=pipelines,
        tested=tested,
        target=dataset.target.take(tested),
        groups=dataset.held_together[tested],
        strata=None if dataset.strata is None else dataset.strata[tested],
        cohorts=dataset.cohorts[tested]
        if dataset.cohorts is not None and splits[0].leaves_out_a_cohort
        else None,
        nuisances=[nuisance.take(tested) for nuisance in dataset.nuisances],
        scores=gathered,
        folds=fold_numbers,
        selections={name: [selections[index][name] for index in distinct] for name in selectors},
        selection_numbers=[number_of[split.select.tobytes()] for split in splits],
        final={name: selections[len(splits)][name] for name in selectors},
        final_fold=folds[-1],
        final_scores=dict(scores[len(splits)]),
        n_usable_genes=len(np.unique(np.concatenate([fold.preparation.genes for fold in folds]))),
        selection_saw_test=any(split.selection_saw_test for split in splits),
    )
