"""The claims of the paper's prose."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from genesift.papers.backgrounds import Backgrounds
from genesift.papers.claims import TOLERANCE, Claim, against_best_rival, judge, leads, listed, reaches
from genesift.papers.dkbcgs.search import KNN, SVM, TOP_GENES, Searched
from genesift.papers.dkbcgs.tables import error_curve, t_tests
from genesift.papers.runs import Run, rows_of

_ACCURACIES = ("accuracy", "unbiased_accuracy")
_CLASSIFIER_TITLES = {SVM: "SVM", KNN: "kNN"}


def accuracy_verdicts(
    best: pd.DataFrame, runs: Mapping[str, Run], paper: Mapping[str, Any]
) -> Iterator[Claim]:
    """`runs` may lack the stand-ins."""
    two_class, multi_class = (
        {role: runs[role] for role in roles if role in runs} for roles in paper["groups"].values()
    )
    yield from two_class_verdicts(best, two_class, paper["claims"])
    yield from multi_class_verdicts(best, multi_class, paper["claims"])
    yield kbcgs_verdict(best, two_class | multi_class, paper["claims"]["beats_kbcgs"])


def two_class_verdicts(
    best: pd.DataFrame, runs: Mapping[str, Run], claims: Mapping[str, Any]
) -> Iterator[Claim]:
    for role, run in runs.items():
        flattered, unbiased = (_by_selector(best, [run], SVM, m)["dkbcgs"].item() for m in _ACCURACIES)
        own_words = {"claim": f"Accuracy of DKBCGS with the SVM on {role}", "central": role == "dlbcl"}
        yield judge(
            claims["perfect"] | own_words, f"{flattered:.1%}", reaches(flattered, 1), [run], f"{unbiased:.1%}"
        )

    own = _own(runs)
    (words, margins), (unbiased, _) = (_standing(_by_selector(best, own, SVM, m)) for m in _ACCURACIES)
    yield judge(claims["two_class_best"], words, leads(margins), own, unbiased)

    pairs = (_by_selector(best, own, KNN, measure)[["dkbcgs", "mrmr"]] for measure in _ACCURACIES)
    (words, margins), (unbiased, _) = map(_standing, pairs)
    yield judge(claims["near_mrmr"], words, reaches(margins, -TOLERANCE).all(), own, unbiased)


def multi_class_verdicts(
    best: pd.DataFrame, runs: Mapping[str, Run], claims: Mapping[str, Any]
) -> Iterator[Claim]:
    for role, run in runs.items():
        tables = (
            rows_of(best, [run]).pivot_table(m, "classifier", "selector", sort=False) for m in _ACCURACIES
        )
        (words, margins), (unbiased, _) = (_standing(table.rename(_CLASSIFIER_TITLES)) for table in tables)
        statement = claims["multi_class_best"] | {"claim": f"DKBCGS is the most accurate on {role}"}
        yield judge(statement, words, leads(margins), [run], unbiased)


def kbcgs_verdict(best: pd.DataFrame, runs: Mapping[str, Run], statement: Mapping[str, Any]) -> Claim:
    own = _own(runs)
    means = rows_of(best, own).groupby("selector")[list(_ACCURACIES)].mean()
    words, unbiased = (f"{means[m]['dkbcgs']:.1%} against {means[m]['kbcgs']:.1%}" for m in _ACCURACIES)
    return judge(
        statement, words, leads(means["accuracy"]["dkbcgs"] - means["accuracy"]["kbcgs"]), own, unbiased
    )


def error_verdict(
    published: Mapping[str, Searched], held_out: Mapping[str, Searched], paper: Mapping[str, Any]
) -> Claim:
    roles = [role for group in paper["groups"].values() for role in group if role not in paper["stand_ins"]]
    curves = [
        pd.DataFrame([error_curve(each[role]) for role in roles]).mean() for each in (published, held_out)
    ]
    words, unbiased = (f"from {curve[1]:.1%} to {curve[20]:.1%}" for curve in curves)
    holds, runs = reaches(curves[0][1] / 2, curves[0][20]), [published[role].run for role in roles]
    return judge(paper["claims"]["error_falls"], words, holds, runs, unbiased)


def cost_verdicts(costs: pd.DataFrame, runs: Mapping[str, Run], paper: Mapping[str, Any]) -> Iterator[Claim]:
    """The times are those of genesift's code, so they decide nothing about the authors'."""
    claims, groups = paper["claims"], paper["groups"]
    own = _own({role: runs[role] for roles in groups.values() for role in roles})
    rounds = rows_of(costs, own).pivot_table("iterations", "dataset", "selector", sort=False)
    words = listed(f"{name} {row.dkbcgs:g} against {row.kbcgs:g}" for name, row in rounds.iterrows())
    yield judge(claims["iterations"], words, (rounds["dkbcgs"] < rounds["kbcgs"]).all(), own)

    own = _own({role: runs[role] for role in groups["two-class"]})
    words = listed(
        f"{row.dataset} {row.milliseconds:.1f} ms ({row.milliseconds_with_search:.0f} with its grid search)"
        for row in rows_of(costs, own).query("selector == 'dkbcgs'").itertuples()
    )
    yield judge(claims["quick"], words, None, own)

    times = rows_of(costs, own).pivot_table("milliseconds", "dataset", "selector", sort=False)
    words = listed(
        f"{name}: place {place:.0f} of {times.shape[1]}"
        for name, place in times.rank(axis=1)["dkbcgs"].items()
    )
    yield judge(claims["quickest"], words, None, own)


def enrichment_verdict(backgrounds: Backgrounds, run: Run, statement: Mapping[str, Any]) -> Claim:
    genes = run.ranking("dkbcgs")[:TOP_GENES]
    count = backgrounds.n_passing(genes)
    holds = count > pd.Series(backgrounds.random_counts).median()
    return judge(statement, f"{count} terms", holds, [run], backgrounds.yardsticks(genes))


def t_test_verdict(run: Run, statement: Mapping[str, Any]) -> Claim:
    mean = t_tests(run, run.ranking("dkbcgs")[:TOP_GENES])["p"].mean()
    return judge(statement, f"mean p {mean:.2g}", runs=[run])


def _own(runs: Mapping[str, Run]) -> list[Run]:
    """The paper's own data sets, or the stand-ins if there is nothing else."""
    return [run for run in runs.values() if not run.is_stand_in] or list(runs.values())


def _standing(accuracies: pd.DataFrame) -> tuple[str, pd.Series]:
    return against_best_rival(accuracies, "dkbcgs", "{:.1%}")


def _by_selector(best: pd.DataFrame, runs: Sequence[Run], classifier: str, measure: str) -> pd.DataFrame:
    rows = rows_of(best[best["classifier"] == classifier], runs)
    return rows.pivot_table(measure, "dataset", "selector", sort=False)
