"""One data set under one study's settings, and how its work is cut into jobs."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any

from genesift.data.catalog.entries import dataset_files, gene_set_file
from genesift.registry import BASELINES
from genesift.settings import Step, Study, is_costly

_MOST_PERMUTATION_JOBS = 40


@dataclass(frozen=True)
class Analysis:
    dataset: dict[str, Any]
    study: Study

    @property
    def dataset_files(self) -> list[Path]:
        return dataset_files(self.dataset)

    @property
    def validation_files(self) -> list[Path]:
        entry = self.dataset.get("validation", {})
        return [Path(entry[key]) for key in ("expression", "samples") if key in entry]

    @property
    def gene_set_files(self) -> list[Path]:
        return [gene_set_file(entry) for entry in self.study["gene_sets"]]

    @cached_property
    def batches(self) -> dict[str, list[Step]]:
        """The selectors that share a job, by the job's name."""
        selectors = self.study["selectors"]
        if self.study["jobs"]["share_selectors"]:
            return {"@all": selectors}
        batches: dict[str, list[Step]] = {}
        for step in selectors:
            batches.setdefault("@baselines" if step["name"] in BASELINES else step["name"], []).append(step)
        return batches

    @property
    def n_splits(self) -> int:
        """At most this many, counting the final fit on all samples."""
        cv = self.study["cv"]
        return 2 if cv["scheme"] == "fixed" else cv["folds"] * cv["repeats"] + 1

    def blocks(self) -> list[str]:
        return _blocks(self.n_splits, self.study["jobs"]["folds"])

    def selection_blocks(self, batch: str) -> list[str]:
        if any(map(is_costly, self.batches[batch])) and not self.study["jobs"]["share_selectors"]:
            return _blocks(self.n_splits, ceil(self.study["jobs"]["folds"] / 3))
        return self.blocks()

    def permutation_blocks(self) -> list[str]:
        total = self.study["permutations"]
        return _blocks(total, max(5, ceil(total / _MOST_PERMUTATION_JOBS)))


def analyses_of(study: Study, prefix: str = "") -> dict[str, Analysis]:
    """A study's analyses, by their folders under results/."""
    return {prefix + dataset["name"]: Analysis(dataset, study) for dataset in study["datasets"]}


def _blocks(total: int, largest: int) -> list[str]:
    """Names such as `0-15` for the fewest even runs that cover `total` items."""
    count = ceil(total / largest)
    return [f"{total * i // count}-{total * (i + 1) // count - 1}" for i in range(count)]
