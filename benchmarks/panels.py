"""How few genes do as well: the default methods beside glmnet's lasso and abess's best subset.

python -m benchmarks.panels [--abess PYTHON] [--only NAME ...]

It needs R with glmnet, a Python with abess, and the platelets that comparison_data.py fetches into the current folder.
Each method's results are kept in `panels/`: delete `panels/genesift` after a change. The peers use their own
classifiers, on values normalised on the whole profile, so they spend no gene on finding a sample's loading.

The constants of the search and of the choice were set on the development half, with the NCI60 lines and the blood
cells of scanpy's example. Judge by the other half. Sets that share patients lie in the same half.
"""

import argparse
import logging
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks import cohorts, default_panels
from benchmarks.catalog import balanced_accuracy, loaded
from benchmarks.simulation import as_dataset, simulate
from genesift import ShrinkageLDA
from genesift.arrays import Ints
from genesift.data.dataset import Dataset
from genesift.data.load import load_dataset
from genesift.data.source import Source
from genesift.dealing import assign_folds
from genesift.evaluation.folding import prepare_folds
from genesift.evaluation.in_memory import evaluate_folds
from genesift.evaluation.splits import Split
from genesift.evaluation.stability import nogueira
from genesift.prepare.assay import without_loading

HALVES = {
    "development": """colon example_colon prostate dlbcl breast mll srbct lung tuberculosis_london_rnaseq
        tuberculosis_london_array tuberculosis_india_rnaseq tuberculosis_qpcr breast_er_vdx""",
    "reporting": """example_leukemia leukemia leukemia_3571 leukemia_3c leukemia_4c cns lymphoma gastric
        tuberculosis_safrica_rnaseq tuberculosis_brazil_pbmc_rnaseq tuberculosis_safrica_hiv_array breast_er_expo
        breast_er_nki platelets""",
}
PLATELETS = {
    "expression": "GSE68086_TEP_data_matrix.txt.gz",
    "samples": "GSE68086_series_matrix.txt",
    "label": "cancer type",
}
OURS = "genesift"
QUIET_RIVALS = ("moderated_lda", "fisher_score")
SIZES, FOLDS, REPEATS = (5, 10, 20), 5, 4
N_CHOICES = 2 * FOLDS  # each takes a whole cross-validation
PEERS = Path(__file__).with_name("peers").absolute()

Splits = list[tuple[Ints, Ints]]


def problem(name: str) -> tuple[Dataset, Splits]:
    """In the file's order, and with no column of the sheet taken out, since the peers could not do that."""
    if name == "platelets":
        dataset = load_dataset(Source.of({"name": name, "keeps_order": True, **PLATELETS}), n_folds=10)[0]
    else:
        dataset = loaded.__wrapped__(name, keeps_order=True, adjust_for=["none"])
    dataset = replace(dataset, neighbourhoods=None)
    y, groups = dataset.target.y, dataset.groups
    deals = [assign_folds(y, groups, FOLDS, np.random.default_rng(seed)) for seed in range(REPEATS)]
    return dataset, [(np.flatnonzero(d != k), np.flatnonzero(d == k)) for d in deals for k in range(FOLDS)]


def kept(method: str, task: str, name: str, compute: Callable[[], list]) -> list:
    file = Path("panels", method, f"{name}.{task}.pkl")
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(compute()))
    return pickle.loads(file.read_bytes())


def peer(command: list, dataset: Dataset, splits: Splits) -> list:
    results = []
    for train, test in splits:
        (fold,) = prepare_folds(dataset, [Split(train, train, test, 0)], "profile")
        with TemporaryDirectory() as folder:
            stem = Path(folder, "split")
            fold.values(dataset, np.concatenate([train, test])).tofile(f"{stem}.x")
            np.savetxt(f"{stem}.y", [*dataset.target.y[train], *[-1] * len(test)], "%d")
            lines = subprocess.check_output(
                [*command, ",".join(map(str, SIZES)), stem], text=True
            ).splitlines()
        results.append(
            {k: (np.array(line.split(), dtype=int), None) for k, line in zip(SIZES, lines, strict=True)}
        )
    return results


def error(dataset: Dataset, splits: Splits, calls: list[Ints]) -> float:
    """Balanced, in percent."""
    y = dataset.target.y[np.concatenate([test for _, test in splits])]
    return 100 - 100 * balanced_accuracy(y, np.concatenate(calls))


def bad_well(dataset: Dataset, splits: Splits, panels: list[Ints]) -> float:
    """The points of error added when the gene that sways each panel most is off by a cycle, up or down."""
    calls = []
    folds = prepare_folds(dataset, [Split(train, train, test, 0) for train, test in splits], "panel")
    for fold, genes in zip(folds, panels, strict=True):
        (train, test), sd = fold.train_and_test(dataset, genes), fold.assay(genes).sd
        classifier = ShrinkageLDA().fit(train, dataset.target.y[fold.split.train])
        moves = without_loading(np.diag(1 / sd), sd)
        move = moves[np.linalg.norm(moves @ classifier.coef_.T, axis=1).argmax()]
        calls.append([classifier.predict(test + cycles * move) for cycles in (0, 1, -1)])
    sound, up, down = (error(dataset, splits, own) for own in zip(*calls, strict=True))
    return (up + down) / 2 - sound


def measure(name: str, abess: str) -> pd.DataFrame:
    """A row for each method."""
    dataset, splits = problem(name)
    panels = kept(OURS, "panels", name, partial(default_panels.panels, dataset, splits))
    sizes = kept(OURS, "choices", name, partial(default_panels.choices, dataset, splits[:N_CHOICES]))
    chosen = [own[size] for own, size in zip(panels, sizes, strict=False)]
    row = {
        **{f"error, {k}": error(dataset, splits, [own[k][0] for own in panels]) for k in SIZES},
        "error, chosen": error(dataset, splits[:N_CHOICES], [calls for calls, _ in chosen]),
        "genes chosen": np.mean([len(genes) for _, genes in chosen]),
        **{f"stability, {k}": nogueira([own[k][1] for own in panels], len(dataset.genes))[0] for k in SIZES},
        "bad well, 10": bad_well(dataset, splits[:N_CHOICES], [own[10][1] for own in panels[:N_CHOICES]]),
        "bad well, chosen": bad_well(dataset, splits[:N_CHOICES], [genes for _, genes in chosen]),
        "ms to select": 1000 * np.median([own["seconds"] for own in panels]),
    }
    rows = {OURS: row}
    commands = {"lasso": ["Rscript", PEERS / "sized_glmnet.R"], "abess": [abess, PEERS / "sized_abess.py"]}
    for method, command in commands.items():
        panels = kept(method, "panels", name, partial(peer, command, dataset, splits))
        rows[method] = {f"error, {k}": error(dataset, splits, [own[k][0] for own in panels]) for k in SIZES}
    return pd.DataFrame(rows).T.assign(classes=len(dataset.target.names))


def quiet_markers(n_studies: int = 25) -> pd.DataFrame:
    """The error on 300 new samples after training on 30, where the markers vary less than other genes."""
    y, train, test, rows = np.arange(330) % 2, np.arange(30), np.arange(30, 330), []
    study = default_panels.STUDY | {"gene_counts": list(SIZES)}
    study["selectors"] = [{"name": name, "method": name, "parameters": {}} for name in QUIET_RIVALS]
    for loudness, normalise, seed in product((0.25, 0.5, 1), ("panel", "profile"), range(n_studies)):
        dataset = as_dataset(simulate(y, 2000, effect=1.0, population=1000 + seed, loudness=loudness), y)
        folds = prepare_folds(dataset, [Split(train, train, test, 0)], normalise)
        scores = evaluate_folds(dataset, study, [(0, folds[0])])[1][0]
        errors = {p[:2]: 100 * np.mean(own.argmax(axis=1) != y[test]) for p, own in scores.items()}
        for size in SIZES:
            own, fisher = (errors[name, str(size)] for name in QUIET_RIVALS)
            rows.append((loudness, normalise, size, own - fisher))
    table = pd.DataFrame(rows, columns=["loudness", "normalise", "genes", "gap"])
    return table.pivot_table("gap", ["loudness", "normalise"], "genes", ["mean", "sem"])


def show(title: str, table: pd.DataFrame) -> None:
    if isinstance(table.columns, pd.MultiIndex):
        table = table.set_axis([f"{outer}: {inner}" for outer, inner in table.columns], axis=1)
    print(
        f"\n{title}\n\n{table.to_markdown(floatfmt='.2f', missingval='')}".replace("nan", "   "), flush=True
    )


def report(half: str, table: pd.DataFrame) -> None:
    """`table` has a row for each data set and method. Standard errors are over the data sets."""
    for title, part in ((half, table), (f"{half}, two classes", table.query("classes == 2"))):
        part = part.drop(columns="classes")
        own = part.xs(OURS, level=1)
        gaps = part.drop(OURS, level=1).sub(own, level=0).groupby(level=1, sort=False)
        show(f"## {title}: {len(own)} data sets", part.groupby(level=1, sort=False).mean().T)
        both = {"less genesift": gaps.mean().T, "standard error": gaps.sem().T}
        show("Paired:", pd.concat(both, axis=1).swaplevel(axis=1).sort_index(axis=1, level=0))
    errors = table[["error, 5", "error, 10"]]
    behind = errors.xs(OURS, level=1) - errors.drop(OURS, level=1).groupby(level=0).min()
    show(
        "Each data set, and how far it is behind the best other:",
        errors.unstack().join(pd.concat({"behind": behind}, axis=1).swaplevel(axis=1)).sort_index(axis=1),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--abess", default=sys.executable, help="a Python that has abess")
    parser.add_argument("--only", nargs="+", help="some of the data sets, `cohorts` or `quiet`")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    for half, text in HALVES.items():
        if names := [name for name in text.split() if not options.only or name in options.only]:
            report(half, pd.concat({name: measure(name, options.abess) for name in names}))
    if not options.only or "cohorts" in options.only:
        show("## Error across cohorts, all of which served in development", 100 - 100 * cohorts.left_out())
    if not options.only or "quiet" in options.only:
        show("## Quiet markers: moderated LDA's error less the Fisher score's", quiet_markers())


if __name__ == "__main__":
    main()
