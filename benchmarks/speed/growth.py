"""How time and memory grow with the samples, the classes and the repeats."""

import time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.simulation import as_dataset, laboratories, simulate
from benchmarks.speed.commands import genesift, write_config
from benchmarks.speed.features import QUICK
from benchmarks.speed.fits import z_scores
from genesift.evaluation.in_memory import evaluate
from genesift.registry import SELECTORS
from genesift.settings import default_only
from genesift.signature.choice import Contest
from genesift.signature.estimate import Estimate
from genesift.study.config import resolve

N_GENES = 2000
_FITS = [
    *((selector, (n_samples, 500, 2)) for selector in ("rsgsa", "svm_rfe") for n_samples in (150, 1500)),
    ("rsgsa", (600, 2000, 30)),
]


def tenfold_input() -> pd.DataFrame:
    """A study of four cohorts, then `adapt` and `predict` on as many new samples, up to the limit of 10,000."""
    rows = {}
    for n_samples in (1000, 10_000):
        name, new = f"n{n_samples}", f"new{n_samples}.h5ad"
        laboratories(n_samples, N_GENES, population=8).write_h5ad(f"{name}.h5ad")
        laboratories(n_samples, N_GENES, population=8, draw=1).write_h5ad(new)
        entry = {"expression": f"{name}.h5ad", "label": "diagnosis", "scale": "log", "cohort": "laboratory"}
        for kind, selectors in {"quick": QUICK, "default": {}}.items():
            write_config(datasets=[entry | {"name": f"{kind}_{name}", "positive": "ill"}], **selectors)
            rows[f"{kind} study", n_samples] = genesift("run", "--cores", "2").costs
        model = f"results/default_{name}/model.json"
        rows["adapt", n_samples] = genesift(
            "adapt", model, new, "--prevalence", "0.5", "--output", f"{name}.json"
        ).costs
        rows["predict", n_samples] = genesift("predict", f"{name}.json", new, "--output", f"{name}.tsv").costs
    return pd.DataFrame(rows).T.sort_index().round(1)


def svm_fits() -> pd.DataFrame:
    """Processor seconds of one fit, by its samples, genes and classes."""
    rows = {}
    for selector, (n_samples, n_genes, n_classes) in _FITS:
        y = np.arange(n_samples) % n_classes
        X, method = z_scores(simulate(y, n_genes, effect=1, population=8)), SELECTORS[selector].load()
        with threadpool_limits(1):
            method().fit(X, y)  # loads the kernels
            start = time.process_time()
            method().fit(X, y)
        rows[selector, n_samples, n_genes, n_classes] = time.process_time() - start
    return pd.Series(rows, name="processor seconds").to_frame().round(4)


def bootstraps() -> pd.DataFrame:
    """The correction for the choice of a pipeline, with 3 samples in each class."""
    study, seconds = default_only(resolve({"datasets": [{"name": "colon"}]})), {}
    for n_classes in (30, 130):
        y = np.arange(3 * n_classes) % n_classes
        cv = evaluate(as_dataset(simulate(y, 500, effect=3, population=8, n_markers=400), y), study)
        contest, start = Contest.of(cv, study), time.process_time()
        Estimate.of(contest, cv, study)
        seconds[f"{n_classes} classes"] = time.process_time() - start
    return pd.Series(seconds, name="processor seconds").to_frame().round(3)


def dry_runs() -> pd.DataFrame:
    rows = {}
    for repeats in (100, 2000):
        write_config(datasets=[{"name": "example_leukemia"}], cv={"repeats": repeats})
        rows[f"{repeats} repeats"] = genesift("run", "--dry-run").costs
    return pd.DataFrame(rows).T.round(1)
