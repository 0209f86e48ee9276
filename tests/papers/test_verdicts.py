"""Each kind of verdict, on made-up measurements either side of its criterion."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from genesift.papers.claims import NO_DATA, NOT_REPRODUCED, REPRODUCED, is_near, judge, lead
from genesift.papers.dkbcgs.findings import kbcgs_findings, time_findings, two_class_findings
from genesift.papers.protocols import description
from genesift.papers.redisc.findings import rivalry_findings, size_findings
from genesift.papers.rsgsa.findings import comparison_findings
from genesift.papers.rsgsa.tables import gains
from genesift.papers.svm_rce.findings import cell_findings, split_findings
from tests.papers.support import named, verdicts

YES, NO = REPRODUCED, NOT_REPRODUCED
STATEMENT = {"claim": "It works", "published": "yes", "criterion": "It does.", "source": "abstract"}


@pytest.mark.parametrize("holds", [True, False])
def test_only_the_papers_own_data_decide(holds):
    own, stand_in = named("colon"), named("lung (stand-in)", is_stand_in=True)
    assert judge(STATEMENT, "x", holds, [own]).verdict == (YES if holds else NO)
    assert judge(STATEMENT, "x", holds, [own, stand_in]).verdict == NO_DATA
    assert judge(STATEMENT | {"needs": "CTCL"}, "x", holds, [own]).verdict == NO_DATA


def test_three_points_count_and_no_more():
    assert is_near(0.96, 0.99) and is_near(0.90, 0.87)
    assert not is_near(0.959, 0.99) and not is_near(0.901, 0.87)


def test_a_lead_allows_ties_and_names_the_best_rival():
    table = pd.DataFrame(
        {"rsgsa": [0.3, 0.9], "svm_rfe": [0.1 + 0.2, 0.5], "relieff": [0.1, 0.8]}, ["a", "b"]
    )
    assert lead(table, "rsgsa") == ("a 0.30 against 0.30 (SVM-RFE); b 0.90 against 0.80 (ReliefF)", True)
    assert not lead(table, "svm_rfe")[1]
    assert not lead(table, "rsgsa", lowest=True)[1]
    assert lead(table.head(1), "relieff", lowest=True)[1]


def sweep_of(redisc, relic):
    """From each filter's genes and accuracy as a function of delta."""
    filters, rows = {"redisc": redisc, "relic": relic}, []
    for case in product(["colon", "leukemia"], ["pls", "pca"]):
        rows.append((*case, "all_genes", np.nan, 2000, 0.8))
        rows += [(*case, name, k / 10, *filters[name](k / 10)) for name in filters for k in range(1, 10)]
    return pd.DataFrame(
        rows, columns=["dataset", "extractor", "method", "delta", "n_genes", "balanced_accuracy"]
    )


def test_redisc_findings_follow_the_sweep():
    claims, runs = description("redisc")["claims"], [named("colon"), named("leukemia")]

    def judged(sweep):
        return verdicts([*size_findings(sweep, runs, claims), *rivalry_findings(sweep, runs, claims)])

    steep, flat = (lambda delta: (100 * delta, 0.5 + delta / 2)), (lambda delta: (900 * delta, 0.6))
    steep_and_small = sweep_of(steep, lambda delta: (100 + 900 * delta, 0.6))
    assert judged(steep_and_small) == [YES] * 6
    assert judged(sweep_of(lambda delta: (1900, flat(delta)[1]), steep)) == [NO] * 6


def test_table_1_cells_are_judged_by_the_papers_measure():
    paper, runs = description("svm_rce"), {"prostate": named("prostate")}
    cell = {
        "dataset": "prostate",
        "selector": "svm_rce",
        "published_genes": 8,
        "n_genes": 8,
        "published": 0.87,
    }
    table = pd.DataFrame(cell | {"score_averaged": [0.89, 0.94], "one_model": [0.80, 0.87]})
    claims = list(cell_findings(table, runs, paper))
    assert verdicts(claims) == [NO_DATA, YES, NO] + [NO_DATA] * 4
    assert claims[2].unbiased == "87.0%"


@pytest.mark.parametrize(
    ("errors", "expected"), [([1, 0], [YES, YES]), ([0, 1], [YES, NO]), ([2, 0], [NO, YES])]
)
def test_errors_on_the_split_may_not_exceed_the_published(errors, expected):
    run = named("leukemia")
    run.outcome = pd.DataFrame({"y": range(34)})
    table = pd.DataFrame({"svm_rce": errors}, [3, 7])
    assert verdicts(split_findings(table, run, description("svm_rce")["claims"])) == expected


def comparison_of(rsgsa, rivals):
    """Each argument has a value for each of two data sets."""
    measures = ["jaccard", "informedness", "informedness_held_out"]
    index = pd.MultiIndex.from_product([["a", "b"], measures, [50]], names=["dataset", "measure", "n_genes"])
    columns = {"rsgsa": rsgsa, "svm_rfe": rivals, "gain_ratio": rivals}
    return pd.DataFrame({name: np.repeat(values, 3) for name, values in columns.items()}, index)


def test_gain_is_the_mean_of_the_shares_but_held_out_the_share_of_the_means():
    over_rfe = gains(comparison_of([0.3, 0.8], [0.2, 1.0]))["svm_rfe"]
    assert over_rfe.tolist() == pytest.approx([0.15, 0.15, 1.1 / 1.2 - 1])


@pytest.mark.parametrize(
    ("rsgsa", "expected"),
    [
        ([0.65, 0.65], [YES] * 8),
        ([0.55, 0.55], [YES] * 4 + [NO, YES, NO, YES]),
        ([0.90, 0.49], [NO] * 4 + [YES] * 4),
        ([0.50, 0.50], [YES] * 4 + [NO] * 4),
    ],
)
def test_rsgsa_must_lead_everywhere_and_gain_on_average(rsgsa, expected):
    paper = description("rsgsa")
    tables = dict.fromkeys(paper["groups"], comparison_of(rsgsa, [0.5, 0.5]))
    groups = dict.fromkeys(paper["groups"], (named("a"), named("b")))
    assert verdicts(comparison_findings(tables, groups, paper["claims"])) == expected


@pytest.mark.parametrize("wins", [True, False])
def test_dkbcgs_is_judged_without_its_stand_ins(wins):
    claims, runs = (
        description("dkbcgs")["claims"],
        {"colon": named("colon"), "gastric": named("gastric", True)},
    )
    good, middling, bad = (1.0, 5, 1), (0.9, 20, 50), (0.5, 200, 99)
    own = {"colon": good, "gastric": bad} if wins else {"colon": bad, "gastric": good}
    rows = [
        (dataset, classifier, selector, *(own[dataset] if selector == "dkbcgs" else middling))
        for dataset, classifier, selector in product(runs, ["rbf_svm", "knn"], ["dkbcgs", "kbcgs", "mrmr"])
    ]
    columns = ["dataset", "classifier", "selector", "accuracy", "milliseconds", "iterations"]
    table = pd.DataFrame(rows, columns=columns).assign(unbiased_accuracy=0.7, milliseconds_with_search=500)
    found = [
        *two_class_findings(table, runs, claims),
        *kbcgs_findings(table, table, runs, claims),
        *time_findings(table, runs, claims),
    ]
    verdict = YES if wins else NO
    assert verdicts(found) == [verdict, NO_DATA] + [verdict] * 6
