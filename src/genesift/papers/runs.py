"""A finished analysis, as a paper's tables and figures read it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from genesift.arrays import Floats, Ints
from genesift.data.dataset import Dataset
from genesift.evaluation.estimators import fit
from genesift.evaluation.fold import Fold
from genesift.evaluation.outcome import Outcome
from genesift.evaluation.selection import FoldSelection
from genesift.evaluation.subsets import Pipeline
from genesift.papers.protocols import Part
from genesift.registry import BASELINES
from genesift.settings import NO_EXTRACTOR, Step, Study
from genesift.workflow.jobs import restore


@dataclass(frozen=True)
class Run:
    name: str  # for tables and figures; it says if the data are a stand-in
    is_stand_in: bool
    study: Study
    dataset: Dataset
    folds: list[Fold]  # the last is the final fit on all samples
    outcome: Outcome
    performance: pd.DataFrame  # a row for each of outcome.pipelines

    @property
    def selectors(self) -> list[str]:
        return [step["name"] for step in self.study["selectors"] if step["method"] not in BASELINES]

    def step(self, selector: str) -> Step:
        return next(step for step in self.study["selectors"] if step["name"] == selector)

    def scores(self, selector: str, subset: str | int, classifier: str = "linear_svm") -> Floats:
        """Out-of-fold scores without extraction, as (repeats, samples, classes)."""
        pipeline = Pipeline(selector, str(subset), NO_EXTRACTOR, classifier)
        return self.outcome.scores[self.outcome.pipelines.index(pipeline)]

    def ranking(self, selector: str) -> Ints:
        """The selector's genes on all samples, best first."""
        ranking = self.outcome.final[selector].ranking
        assert ranking is not None
        return ranking

    def z_scores(self, genes: Ints | None = None) -> Floats:
        fold = self.outcome.final_fold
        return fold.values(self.dataset, fold.split.train, genes)

    def selection(self, fold: Fold) -> FoldSelection:
        return FoldSelection(self.dataset, fold, self.study["gene_counts"], self.study["seed"])

    def refit(self, selector: str, fold: Fold) -> tuple[Any, Ints]:
        """The selector as the workflow fitted it on this fold, and the data set's columns that it saw."""
        selection, step = self.selection(fold), self.step(selector)
        X, genes, _ = selection.candidates(step)
        return fit(selection.build(step), step, X, selection.y, selection.groups), genes


# By protocol, then by the data set that the protocol asks for.
Runs = dict[str, dict[str, Run]]


def load_runs(parts: Iterable[Part], stand_ins: Collection[str], results: Path) -> Runs:
    runs: Runs = {}
    for part in parts:
        folder, actual = results / part.folder, part.analysis.dataset["name"]
        if actual != part.role:
            name = f"{actual} as {part.role}"
        else:
            name = f"{actual} (stand-in)" if actual in stand_ins else actual
        comparison = restore(folder / "intermediate/comparison.pkl")
        runs.setdefault(part.protocol, {})[part.role] = Run(
            name=name,
            is_stand_in=name != part.role,
            study=part.analysis.study,
            dataset=Dataset.load(folder / "intermediate/dataset"),
            folds=restore(folder / "intermediate/folds.pkl"),
            outcome=comparison.outcome,
            performance=comparison.performance,
        )
    return runs


def rows_of(table: pd.DataFrame, runs: Iterable[Run]) -> pd.DataFrame:
    return table[table["dataset"].isin([run.name for run in runs])]
