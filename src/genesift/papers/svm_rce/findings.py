"""Table 1's cells, and the claims of the prose."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from genesift.papers.claims import Claim, is_ahead, is_near, judge, listed, title
from genesift.papers.runs import Run, rows_of
from genesift.papers.svm_rce.tables import is_about, last_level_size


def cell_findings(table: pd.DataFrame, runs: Mapping[str, Run], paper: Mapping[str, Any]) -> Iterator[Claim]:
    statement = paper["claims"]["cell"]
    for role, columns in paper["table_1"].items():
        if role not in runs:
            published = listed(
                f"{title(selector)} {', '.join(f'{percent}%' for _, percent in cells)}"
                for selector, cells in columns.items()
            )
            yield judge(
                statement | {"claim": f"The nine accuracies on {role}", "published": published, "needs": role}
            )
            continue
        for row in rows_of(table, [runs[role]]).itertuples():
            cell = {
                "claim": f"Accuracy of {title(row.selector)} with {row.published_genes} genes on {role}",
                "published": f"{row.published:.0%}",
            }
            measured = f"{row.score_averaged:.1%} with {row.n_genes:.0f} genes"
            holds = is_near(row.score_averaged, row.published)
            yield judge(statement | cell, measured, holds, [runs[role]], f"{row.one_model:.1%}")


def level_findings(runs: Mapping[str, Run], paper: Mapping[str, Any]) -> Iterator[Claim]:
    for role, run in runs.items():
        published, size = paper["table_1"][role]["svm_rce"][0][0], last_level_size(run)
        own = {"claim": f"Size of SVM-RCE's last two clusters on {role}", "published": f"{published} genes"}
        yield judge(
            paper["claims"]["last_level"] | own, f"{size:.0f} genes", is_about(size, published), [run]
        )


def rivalry_findings(
    table: pd.DataFrame, runs: Mapping[str, Run], claims: Mapping[str, Any]
) -> Iterator[Claim]:
    for key, role, winner, loser, n_sizes in (
        ("beats_rfe", "leukemia_3571", "svm_rce", "svm_rfe", 2),
        ("beats_pda", "leukemia_3571", "svm_rce", "pda_rfe", 2),
        ("loses_on_prostate", "prostate", "svm_rfe", "svm_rce", 1),
    ):
        rows = rows_of(table, [runs[role]]).set_index("selector")[["score_averaged", "one_model"]]
        margins = (rows.loc[winner].to_numpy() - rows.loc[loser].to_numpy())[:n_sizes].T
        measured, unbiased = (f"by {' and '.join(f'{100 * m:.1f}' for m in row)} points" for row in margins)
        yield judge(claims[key], measured, is_ahead(margins[0], 0).all(), [runs[role]], unbiased)


def split_findings(errors: pd.DataFrame, run: Run, claims: Mapping[str, Any]) -> Iterator[Claim]:
    for statement in (claims["split_3"], claims["split_7"]):
        count = errors.loc[statement["genes"], "svm_rce"]
        yield judge(statement, f"{count} of {len(run.outcome.y)} wrong", count <= statement["errors"], [run])


def stand_in_findings(
    table: pd.DataFrame, levels: pd.DataFrame, restarts: pd.DataFrame, run: Run, claims: Mapping[str, Any]
) -> Iterator[Claim]:
    """What the paper shows only on data that cannot be had. `run` is Table 1's, on the data set that stands in."""
    first, *_, last = levels["cluster_accuracy"]
    yield judge(claims["cluster_accuracy"], f"from {first:.0%} to {last:.0%}", runs=[run])

    spreads = rows_of(table, [run]).set_index("selector")["sd_over_folds"]
    ours, theirs = (
        f"{spreads[name].min():.2f} to {spreads[name].max():.2f}" for name in ("svm_rce", "svm_rfe")
    )
    yield judge(claims["spread"], f"standard deviation {ours} against {theirs}", runs=[run])

    common, accuracies = restarts.iloc[0], restarts["score_averaged"]
    words = (
        f"{common.common_on_all_samples:.0%} in common ({common.common_in_folds:.0%} in training folds), "
        f"at accuracy {accuracies.min():.1%} to {accuracies.max():.1%}"
    )
    yield judge(claims["restarts"], words, runs=[run])

    seconds = {
        name: sum(fit.seconds for fit in run.outcome.selections[name]) for name in ("svm_rce", "svm_rfe")
    }
    words = ", ".join(f"{title(name)} {total:.1f} s" for name, total in seconds.items()) + " of selection"
    yield judge(claims["run_time"], words, runs=[run])
