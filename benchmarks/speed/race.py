"""A whole study against what a user would run in its place: the same outer folds around R's `cv.glmnet`."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.catalog import balanced_accuracy, loaded
from benchmarks.simulation import as_dataset, simulate
from benchmarks.speed.large import PLATELETS
from genesift import run_study
from genesift.data.dataset import Dataset
from genesift.data.load import load_dataset
from genesift.data.source import Source
from genesift.evaluation.folding import prepare_folds
from genesift.evaluation.splits import make_splits
from genesift.study.config import resolve

_PEER = Path(__file__).parents[1] / "peers/nested_glmnet.R"
_PEER_SECONDS = 60  # then it stops, and the time of the folds that it did is scaled up
_LINEUPS = {"moderated_lda and lasso": {"selectors": ["moderated_lda", "lasso"]}, "default": {}}


def against_glmnet() -> pd.DataFrame:
    """Processor seconds on one thread, from the matrix to the estimate and the model."""
    datasets = {
        "leukemia": lambda: loaded("leukemia"),
        "platelets": lambda: load_dataset(Source.of(PLATELETS | {"name": "platelets"}), n_folds=10)[0],
        "simulated, small": lambda: _simulated(138, 1000),
        "simulated, middling": lambda: _simulated(400, 10_000),
        "simulated, large": lambda: _simulated(2000, 20_000),
    }
    rows = {}
    for name, load in datasets.items():
        rows[name] = _race(load())
        print(name, rows[name], file=sys.stderr, flush=True)
    return pd.DataFrame(rows).T


def _simulated(n_samples: int, n_genes: int) -> Dataset:
    y = (np.arange(n_samples) % 5 < 2).astype(int)
    return as_dataset(simulate(y, n_genes, effect=0.6, population=11), y)


def _race(dataset: Dataset) -> dict[str, str]:
    values = pd.DataFrame(dataset.values, dataset.sheet.index, dataset.genes)
    labels = pd.Series(dataset.target.labels, values.index, name="label")
    keys, ours = {"scale": str(dataset.scale), "cores": 1, "progress": False}, {}
    for name, lineup in _LINEUPS.items():
        some = labels.groupby(labels).head(20).index  # to import and compile off the clock, as R does
        run_study(values.loc[some], labels[some], cv={"folds": 2, "repeats": 1}, **keys, **lineup)
        start = time.process_time()
        result = run_study(values, labels, **keys, **lineup)
        ours[name] = time.process_time() - start, result.summary["balanced_accuracy"]

    theirs, share_done, accuracy = _nested_glmnet(result.dataset)
    return {
        "shape": "{:,} x {:,}".format(*dataset.values.shape),
        "cv.glmnet": f"{theirs:,.1f} s, from {share_done:.0%} of the folds, {accuracy:.3f}",
    } | {name: f"{own:.1f} s, **{theirs / own:.1f}x**, {right:.3f}" for name, (own, right) in ours.items()}


def _nested_glmnet(dataset: Dataset) -> tuple[float, float, float]:
    """Its seconds, the share of the folds that it did, and its balanced accuracy there. It is handed the logs."""
    study, y = resolve({"datasets": [{"name": "colon"}]}), dataset.target.y
    splits = make_splits(dataset, study["cv"], study["seed"])
    prepare_folds(dataset, splits[-1:])[0].values(dataset, splits[-1].train, z_score=False).tofile("race.x")
    np.savetxt("race.y", y, "%d")
    Path("race.tests").write_text("".join(" ".join(map(str, split.test)) + "\n" for split in splits))
    output = subprocess.run(["Rscript", _PEER, str(_PEER_SECONDS)], check=True, stdout=subprocess.PIPE)
    folds = [np.array(line.split(), dtype=float) for line in output.stdout.splitlines()]
    tested = np.concatenate([split.test for split in splits[: len(folds)]])
    accuracy = balanced_accuracy(y[tested], np.concatenate([fold[1:] for fold in folds]))
    share_done = len(folds) / len(splits)
    return sum(fold[0] for fold in folds) / share_done, share_done, accuracy
