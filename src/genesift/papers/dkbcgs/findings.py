"""The claims of the paper's prose."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from genesift.papers.backgrounds import Enriched
from genesift.papers.claims import TOLERANCE, Claim, is_ahead, is_near, judge, lead, listed
from genesift.papers.dkbcgs.genes import TOP_GENES
from genesift.papers.dkbcgs.tables import KNN, SVM, error_curve, t_tests
from genesift.papers.runs import Run, rows_of

_ACCURACIES = ("accuracy", "unbiased_accuracy")
_CLASSIFIER_TITLES = {SVM: "SVM", KNN: "kNN"}


def two_class_findings(
    best: pd.DataFrame, runs: Mapping[str, Run], claims: Mapping[str, Any]
) -> Iterator[Claim]:
    for role, run in runs.items():
        flattered, unbiased = (_by_selector(best, [run], SVM, m)["dkbcgs"].item() for m in _ACCURACIES)
        statement = claims["perfect"] | {"claim": f"Accuracy of DKBCGS with the SVM on {role}"}
        yield judge(statement, f"{flattered:.1%}", is_near(flattered, 1), [run], f"{unbiased:.1%}")

    own = _own(runs)
    flattered, unbiased = (lead(_by_selector(best, own, SVM, m), "dkbcgs", "{:.1%}") for m in _ACCURACIES)
    yield judge(claims["two_class_best"], *flattered, own, unbiased[0])

    pairs = [_by_selector(best, own, KNN, measure)[["dkbcgs", "mrmr"]] for measure in _ACCURACIES]
    words, unbiased = (lead(pair, "dkbcgs", "{:.1%}")[0] for pair in pairs)
    holds = not is_ahead(pairs[0]["mrmr"], pairs[0]["dkbcgs"] + TOLERANCE).any()
    yield judge(claims["near_mrmr"], words, holds, own, unbiased)


def multi_class_findings(
    best: pd.DataFrame, runs: Mapping[str, Run], claims: Mapping[str, Any]
) -> Iterator[Claim]:
    for role, run in runs.items():
        tables = (
            rows_of(best, [run]).pivot_table(m, "classifier", "selector", sort=False) for m in _ACCURACIES
        )
        flattered, unbiased = (lead(table.rename(_CLASSIFIER_TITLES), "dkbcgs", "{:.1%}") for table in tables)
        statement = claims["multi_class_best"] | {"claim": f"DKBCGS is the most accurate on {role}"}
        yield judge(statement, *flattered, [run], unbiased[0])


def kbcgs_findings(
    best: pd.DataFrame, costs: pd.DataFrame, runs: Mapping[str, Run], claims: Mapping[str, Any]
) -> Iterator[Claim]:
    own = _own(runs)
    means = rows_of(best, own).groupby("selector")[list(_ACCURACIES)].mean()
    words, unbiased = (f"{means[m]['dkbcgs']:.1%} against {means[m]['kbcgs']:.1%}" for m in _ACCURACIES)
    holds = is_ahead(means["accuracy"]["dkbcgs"], means["accuracy"]["kbcgs"])
    yield judge(claims["beats_kbcgs"], words, holds, own, unbiased)

    rounds = rows_of(costs, own).pivot_table("iterations", "dataset", "selector", sort=False)
    words = listed(f"{name} {row.dkbcgs:g} against {row.kbcgs:g}" for name, row in rounds.iterrows())
    yield judge(claims["iterations"], words, is_ahead(rounds["kbcgs"], rounds["dkbcgs"]).all(), own)


def time_findings(costs: pd.DataFrame, runs: Mapping[str, Run], claims: Mapping[str, Any]) -> Iterator[Claim]:
    own = _own(runs)
    rows = rows_of(costs, own).query("selector == 'dkbcgs'")
    words = listed(
        f"{row.dataset} {row.milliseconds:.1f} ms ({row.milliseconds_with_search:.0f} with its grid search)"
        for row in rows.itertuples()
    )
    yield judge(claims["quick"], words, (rows["milliseconds"] < claims["quick"]["milliseconds"]).all(), own)

    times = (
        rows_of(costs, own)
        .pivot_table("milliseconds", "dataset", "selector", sort=False)
        .drop(columns="mrmr")
    )
    yield judge(claims["quickest"], *lead(times, "dkbcgs", "{:.1f} ms", lowest=True), own)


def error_finding(
    published: Mapping[str, Run], held_out: Mapping[str, Run], statement: Mapping[str, Any]
) -> Claim:
    curves = [pd.DataFrame(map(error_curve, _own(runs))).mean() for runs in (published, held_out)]
    words, unbiased = (f"from {curve[1]:.1%} to {curve[20]:.1%}" for curve in curves)
    return judge(statement, words, not is_ahead(curves[0][20], curves[0][1] / 2), _own(published), unbiased)


def gene_findings(enriched: Enriched, runs: Mapping[str, Run], claims: Mapping[str, Any]) -> Iterator[Claim]:
    whole, measured = enriched.counts("p_bh", claims["enriched"]["level"])
    yield judge(
        claims["enriched"], f"{whole} significant", whole > 0, [runs["dlbcl"]], f"{measured} significant"
    )

    gastric = runs["gastric"]
    mean = t_tests(gastric, gastric.ranking("dkbcgs")[:TOP_GENES])["p"].mean()
    yield judge(claims["mean_p"], f"mean p {mean:.2g}", runs=[gastric])


def _own(runs: Mapping[str, Run]) -> list[Run]:
    """The paper's own data sets, or the stand-ins if there is nothing else."""
    return [run for run in runs.values() if not run.is_stand_in] or list(runs.values())


def _by_selector(best: pd.DataFrame, runs: Sequence[Run], classifier: str, measure: str) -> pd.DataFrame:
    rows = rows_of(best[best["classifier"] == classifier], runs)
    return rows.pivot_table(measure, "dataset", "selector", sort=False)
