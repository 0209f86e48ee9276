"""One data set under one study's settings, and how its work is cut into jobs.

A job runs a *lineup* of selectors on a *block* of the splits. Starting one can cost a second or two, so small
work shares a job, and large work is cut into jobs of about the same length.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from pathlib import Path

from genesift.data.catalog.records import gene_set_file
from genesift.data.source import Config, Source
from genesift.registry import BASELINES
from genesift.settings import CrossValidation, Step, Study, is_costly, repeats_for
from genesift.study.config import for_outcome
from genesift.study.costs import (
    classification_seconds,
    likely_samples,
    millions_of_values,
    permutation_seconds,
    selection_seconds,
)
from genesift.study.inputs import side_files, training_files, users_own
from genesift.workflow.jobs import share_of

_SECONDS_PER_JOB = 30
_WORTH_A_JOB, _WORTH_TWO_JOBS = 10, 8  # seconds
_MOST_BLOCKS = 50


@dataclass(frozen=True, eq=False)
class Analysis:
    dataset: Config
    study: Study

    @cached_property
    def source(self) -> Source:
        return Source.of(self.dataset)

    @cached_property
    def dataset_files(self) -> list[Path]:
        return training_files(self.source)

    @cached_property
    def side_files(self) -> list[Path]:
        return side_files(self.source)

    @cached_property
    def gene_set_files(self) -> list[Path]:
        return [gene_set_file(entry) for entry in self.study["gene_sets"]]

    @property
    def files(self) -> list[Path]:
        return self.dataset_files + self.side_files + self.gene_set_files

    @cached_property
    def own_files(self) -> set[Path]:
        return set(users_own(self.files, self.source, self.study["gene_sets"]))

    @property
    def optional_tables(self) -> tuple[str, ...]:
        """Those of the tables that only some studies have that the config promises."""
        if self.source.validation:
            return ("cohorts", "validation")
        return ("cohorts",) if self.source.cohorts or self.source.cohort else ()

    @property
    def n_splits(self) -> int:
        """At most about this many, counting the final fit on all samples."""
        return _n_splits(self.study["cv"], n_samples=0)

    @cached_property
    def lineups(self) -> dict[str, list[Step]]:
        """The selectors that share jobs, by the jobs' name."""
        selectors, share = self.study["selectors"], self.study["jobs"]["share_selectors"]
        if share or (share is None and self.seconds_to_select(selectors) <= _SECONDS_PER_JOB):
            return {"@all": selectors}
        lineups: dict[str, list[Step]] = {}
        for step in selectors:
            is_light = (
                self.seconds_to_select([step]) < _WORTH_A_JOB if share is None else step["name"] in BASELINES
            )
            lineups.setdefault("@light" if is_light else step["name"], []).append(step)
        return lineups

    def seconds_to_select(self, selectors: list[Step]) -> float:
        return self._likely_splits * selection_seconds(selectors, self._millions)

    def seconds_to_classify(self, selectors: list[Step]) -> float:
        return self._likely_splits * classification_seconds(self.study, selectors, self._millions)

    def blocks(self, lineup: str) -> list[str]:
        """Of the extraction and the classification."""
        return _blocks(self._n_blocks(lineup))

    def selection_blocks(self, lineup: str, within: str = "1of1") -> list[str]:
        """Selection may be cut finer. These are its blocks within one of `blocks`, or all of them."""
        selectors, n_blocks = self.lineups[lineup], self._n_blocks(lineup)
        if self.study["jobs"]["folds"] is None:
            wanted = _jobs_for(self.seconds_to_select(selectors), self._likely_splits)
        else:
            wanted = n_blocks * (3 if lineup != "@all" and any(map(is_costly, selectors)) else 1)
        finer = _blocks(n_blocks * max(min(wanted, self.n_splits) // n_blocks, 1))
        return [finer[index] for index in share_of(within, len(finer))]

    def permutation_blocks(self) -> list[str]:
        total, seconds = self.study["permutations"], permutation_seconds(self.study, self._millions)
        return _blocks(_jobs_for(seconds, total)) if total else []

    def _n_blocks(self, lineup: str) -> int:
        if most_folds := self.study["jobs"]["folds"]:
            return ceil(self.n_splits / most_folds)
        return _jobs_for(self.seconds_to_classify(self.lineups[lineup]), self._likely_splits)

    @property
    def _likely_splits(self) -> int:
        return _n_splits(self.study["cv"], likely_samples(self._millions))

    @cached_property
    def _millions(self) -> float:
        return millions_of_values(self.source)


def analyses_of(study: Study, prefix: str = "") -> dict[str, Analysis]:
    """A study's analyses, by their folders under results/."""
    return {
        prefix + dataset["name"]: Analysis(dataset, for_outcome(study, Source.of(dataset).outcome))
        for dataset in study["datasets"]
    }


def _n_splits(cv: CrossValidation, n_samples: int) -> int:
    return 2 if cv["scheme"] == "fixed" else cv["folds"] * repeats_for(cv, n_samples) + 1


def _blocks(count: int) -> list[str]:
    return [f"{number}of{count}" for number in range(1, count + 1)]


def _jobs_for(seconds: float, n_pieces: int) -> int:
    """Work that is worth two jobs gets two, so that a second core is not left idle."""
    wanted = max(ceil(seconds / _SECONDS_PER_JOB), 2 if seconds > _WORTH_TWO_JOBS else 1)
    return max(min(wanted, n_pieces, _MOST_BLOCKS), 1)
