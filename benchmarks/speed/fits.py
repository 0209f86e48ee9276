"""One fit of each selector, beside its peer."""

import sys
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

import genesift
from benchmarks.peers import filters, svm
from benchmarks.simulation import simulate
from benchmarks.speed.measure import Measurement, Ranker, measure
from genesift.arrays import Floats, Ints
from genesift.data.catalog.download import fetch
from genesift.data.catalog.entries import DOWNLOADS, dataset_files
from genesift.data.dataset import Dataset
from genesift.data.load import load_dataset

TOP = 50
SHAPES = [(72, 7129, 2), (720, 7129, 2), (720, 7129, 8), (72, 70_000, 2), (72, 70_000, 8), (1000, 60_000, 2)]
_MOST_WORK_AT_STEP_1 = 5e10  # it grows as samples x genes squared, on both sides
DISAGREEMENTS: list[str] = []

# The share of the top genes that both sides must have in common. By chance it is under 0.03.
SAME_ALGORITHM, SAME_BUT_FOR_TIES, SAME_PURPOSE = 1.0, 0.8, 0.1


@dataclass(frozen=True)
class Case:
    selector: str
    peer: Ranker | None = None
    goal: float = 0
    agreement: float = SAME_PURPOSE
    parameters: dict = field(default_factory=dict)

    def ours(self, X: Floats, y: Ints) -> Ints:
        return np.argsort(getattr(genesift, self.selector)(**self.parameters).fit(X, y).ranking_)


CASES = {
    "SVM-RCE / SVC": Case("SVMRCE", svm.svm_rce, 300, parameters={"random_state": 0}),
    "SVM-RFE, 1 gene / RFE(SVC)": Case("SVMRFE", svm.svm_rfe_one_by_one, 50, parameters={"step": 1}),
    "SVM-RFE, 10% / SVC": Case("SVMRFE", svm.svm_rfe_by_tenths, 20),
    "RSGSA / SVC": Case("RSGSA", svm.rsgsa, 25, parameters={"random_state": 0}),
    "ReliefF / fast-select": Case("ReliefF", filters.fast_select_relieff, 2, SAME_BUT_FOR_TIES),
    "mRMR / fast-select": Case("MRMR", filters.fast_select_mrmr, 10, SAME_BUT_FOR_TIES),
    "mRMR / mrmrs": Case("MRMR", filters.mrmrs_mrmr, 10),
    "Information gain / mutual_info_classif": Case("InfoGain", filters.mutual_information, 300),
    "REDISC / NumPy": Case("REDISC", filters.numpy_redisc, 10, SAME_ALGORITHM),
    "RELIC / NumPy": Case("RELIC", filters.numpy_relic, 2, SAME_ALGORITHM),
    "DKBCGS, fixed / NumPy": Case(
        "DKBCGS", filters.numpy_dkbcgs, 2, SAME_ALGORITHM, {"gamma1": 0.01, "gamma2": 0.1, "c": 0.5}
    ),
    "t-test / SelectKBest": Case("TTest", filters.select_k_best, 1),
    "Fisher score / SelectKBest": Case("FisherScore", filters.select_k_best, 1, SAME_ALGORITHM),
}
WITHOUT_PEER = (
    "ModeratedLDA PDARFE DKBCGS KBCGS ChiSquare GainRatio SymmetricUncertainty KruskalWallis KLDivergence"
)


def on_published_data() -> pd.DataFrame:
    columns = {"goal": {name: f"{case.goal}x" for name, case in CASES.items()}}
    for name in ("colon", "leukemia", "prostate"):
        dataset = catalog_dataset(name)
        columns[name] = _compare_all(CASES, z_scores(np.array(dataset.values)), dataset.y, stop_peer_at=0)
    return pd.DataFrame(columns)


def at_scale() -> pd.DataFrame:
    """Peers could take days here, so one is stopped once it has taken 2.5 times as long."""
    cases, columns = CASES | {name: Case(name) for name in WITHOUT_PEER.split()}, {}
    for n_samples, n_genes, n_classes in SHAPES:
        y = np.arange(n_samples) % n_classes
        X = z_scores(simulate(y, n_genes, effect=1.5, population=7, n_markers=80))
        columns[f"{n_samples:,} x {n_genes:,}, {n_classes}"] = _compare_all(cases, X, y, stop_peer_at=2.5)
    return pd.DataFrame(columns)


def catalog_dataset(name: str) -> Dataset:
    for path in dataset_files({"name": name}):
        if path.name in DOWNLOADS and not path.exists():
            fetch(path.name, path)
    return load_dataset({"name": name}, n_folds=10)[0]


def z_scores(X: Floats) -> Floats:
    X -= X.mean(axis=0)
    X /= X.std(axis=0)
    return X


def check_agreement(name: str, ours: Ints, theirs: Ints, least: float) -> float:
    size = min(TOP, len(theirs))
    share = len(set(ours[:size]) & set(theirs[:size])) / size
    if share < least:
        DISAGREEMENTS.append(f"{name}: {share:.0%} of the top genes agree, and {least:.0%} should")
    return share


def _compare_all(cases: dict[str, Case], X: Floats, y: Ints, stop_peer_at: float) -> dict[str, str]:
    cells = {}
    for name, case in cases.items():
        if case.parameters.get("step") == 1 and X.size * X.shape[1] * y.max() > _MOST_WORK_AT_STEP_1:
            cells[name] = "not run"
            continue
        getattr(genesift, case.selector)  # imported once, before the fork
        ours = measure(case.ours, X, y)
        if ours is None:
            raise MemoryError(name)
        cells[name] = f"{_duration(ours.seconds)}, {ours.peak_mb:.0f} MB"
        if case.peer:
            theirs = measure(case.peer, X, y, stop_peer_at and max(stop_peer_at * ours.seconds, 2))
            cells[name] = _against(f"{name} at {X.shape}", case, ours, theirs, cells[name])
        print(X.shape, name, cells[name], file=sys.stderr, flush=True)
    return cells


def _against(name: str, case: Case, ours: Measurement, theirs: Measurement | None, cost: str) -> str:
    if theirs is None:
        return f"peer out of memory ({cost})"
    ratio = theirs.seconds / ours.seconds
    shown = f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.1f}x"
    if theirs.genes is None:
        return f"**over {shown}** ({cost})"
    share = check_agreement(name, ours.genes, theirs.genes, case.agreement)
    return f"**{shown}** ({cost}; peer {theirs.peak_mb:.0f} MB; {share:.0%} alike)"


def _duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"
