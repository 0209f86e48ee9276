"""Each feature through the command and through Python, at a usual size and at ten times its samples."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.speed import feature_files as files
from benchmarks.speed.commands import Run, genesift, timed, write_config

SIZES = (100, 1000)
QUICK = {"selectors": ["moderated_lda", "t_test"]}  # the costly selectors would hide a feature's own cost

_FOLDS = {"cv": {"folds": 5}}  # half the usual, which only repeat the same work
_MATRICES_ALLOWED, _MB_ALLOWED = 3, 500
_CLASSES = {"label": "diagnosis"}
_SURVIVAL = {"time": "years", "event": "dead"}
_CELLS = {"pseudobulk": "donor", "where": {"cell_type": "T"}}


@dataclass(frozen=True)
class Study:
    """The command and Python run it alike. Its model is `results/<name>/model.json`."""

    name: str
    keys: dict[str, Any]
    write: Callable[[int], int] = files.profiles
    settings: dict[str, Any] = field(default_factory=lambda: QUICK)

    @property
    def n_matrices(self) -> int:
        return 1 + ("validation" in self.keys)

    @property
    def entry(self) -> dict[str, Any]:
        return {"name": self.name, "expression": "log.h5ad"} | self.keys

    def by_command(self) -> Run:
        write_config(datasets=[self.entry], **self.settings, **_FOLDS)
        return genesift("run", "--cores", "2")

    @property
    def code(self) -> str:
        return f"genesift.run_study(**{self.entry | self.settings | _FOLDS}).save('python/{self.name}')"


@dataclass(frozen=True)
class Use:
    """`adapt`, `predict` or `validate`, of a model or of signatures."""

    verb: str
    subject: str
    expression: str
    keys: dict[str, Any] = field(default_factory=dict)
    write: Callable[[int], int] = files.profiles
    n_matrices: int = 1

    @property
    def output(self) -> str:
        return {"adapt": "local.json", "predict": "calls.tsv", "validate": "validated"}[self.verb]

    def by_command(self) -> Run:
        options = [f"--{key}={_as_typed(value)}" for key, value in self.keys.items()]
        return genesift(self.verb, self.subject, self.expression, *options, "--output", self.output)

    @property
    def code(self) -> str:
        given = f"{self.expression!r}, **{self.keys}"
        if self.verb == "validate":
            return f"genesift.validate({self.subject!r}, {given}).save('python/{self.output}')"
        saving = "save" if self.verb == "adapt" else "to_csv"
        return f"genesift.Model.load({self.subject!r}).{self.verb}({given}).{saving}('python/{self.output}')"


def _read(expression: str, write: Callable[[int], int]) -> Use:
    """`validate` reads and audits as a study does, and adds little."""
    return Use("validate", "one.gmt", expression, _CLASSES | {"samples": "classes.csv"}, write)


_RIVALS = {
    "covariates": ["age", "grade"],
    "subgroups": ["grade", "laboratory"],
    "known_signatures": "signatures.gmt",
    "operating_point": {"sensitivity": 0.9},
    "positive": "ill",
    "validation": {"name": "other", "expression": "other.h5ad"},
}
TASKS: dict[str, Study | Use] = {
    "a plain study": Study("plain", _CLASSES | {"positive": "ill"}),
    "counts of related samples, in batches": Study(
        "counts", _CLASSES | {"expression": "counts.h5ad", "group": "patient", "batch": "laboratory"}
    ),
    "four cohorts of intensities with gaps": Study(
        "cohorts", _CLASSES | {"expression": "gaps.h5ad", "cohort": "laboratory"}
    ),
    "a sheet of 200 possible confounders": Study("wide", _CLASSES | {"samples": "wide.csv"}),
    "covariates, subgroups, 20 rivals and a validation cohort": Study("rivals", _CLASSES | _RIVALS),
    "survival, default selectors": Study("survival", _SURVIVAL, settings={}),
    "a number, default selectors": Study("number", {"response": "enzyme"}, settings={}),
    "single cells": Study("cells", _CLASSES | _CELLS | {"expression": "cells.h5ad"}, files.single_cells),
    "`predict`, single cells": Use(
        "predict", "results/cells/model.json", "cells.h5ad", _CELLS, files.single_cells
    ),
    "`adapt`, survival": Use("adapt", "results/survival/model.json", "other.h5ad", _SURVIVAL),
    "`adapt`, with labels": Use("adapt", "results/plain/model.json", "other.h5ad", _CLASSES),
    "`adapt`, without": Use("adapt", "results/plain/model.json", "other.csv", {"prevalence": 0.5}),
    "`predict`": Use("predict", "local.json", "other.csv"),
    "`validate`, 20 signatures": Use(
        "validate", "signatures.gmt", "other.h5ad", _CLASSES | {"covariates": ["age", "grade"]}
    ),
    "`validate`, survival": Use(
        "validate", "signatures.gmt", "other.h5ad", _SURVIVAL | {"covariates": ["age", "grade"]}
    ),
    "a long table of 2,000 genes": _read("long.csv", files.long_table),
    "an Olink export of 1,472 assays": _read("olink.csv", files.olink),
    "qPCR plates, 48 genes in triplicate": _read("plates", files.qpcr_plates),
    "NanoString files of 770 genes": _read("lanes", files.nanostring),
}


def each_feature(sizes: tuple[int, ...] = SIZES) -> pd.DataFrame:
    """Start-up is included. The peak is that of the largest process, and the limit three matrices and 500 MB."""
    rows = {}
    Path("one.gmt").write_text("one\t\tgene_1\tgene_2\tgene_3\nother\t\tOID20001\tOID20002\n")
    for n_samples in sizes:
        for folder in ("results", "python"):
            shutil.rmtree(folder, ignore_errors=True)
        Path("python").mkdir()
        n_values = cache(lambda write, n_samples=n_samples: write(n_samples))
        for name, task in TASKS.items():
            limit = _MATRICES_ALLOWED * 8 * task.n_matrices * n_values(task.write) / 2**20 + _MB_ALLOWED
            runs = {
                "command": task.by_command(),
                "Python": timed([sys.executable, "-c", f"import genesift; {task.code}"]),
            }
            costs = {
                f"{way}: {cost}": value for way, run in runs.items() for cost, value in run.costs.items()
            }
            rows[name, n_samples] = costs | {"limit MB": limit}
    return pd.DataFrame(rows).T.loc[list(TASKS)].round(1)


def _as_typed(value: Any) -> str:
    if isinstance(value, dict):
        return "=".join(*value.items())
    return ",".join(value) if isinstance(value, list) else str(value)
