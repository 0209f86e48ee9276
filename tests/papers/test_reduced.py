"""`snakemake papers` from end to end, with the bundled example standing in for every data set."""

import pytest
from markupsafe import escape

from genesift.papers.protocols import PAPERS, description
from genesift.tsv import read_tsv
from tests.workflow.harness import snakemake

pytestmark = pytest.mark.deployment
ARGUMENTS = ("papers", "--config", "papers=reduced")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    stale = folder / "results/papers/redisc/figures/stale.png"
    stale.parent.mkdir(parents=True)
    stale.touch()
    snakemake(folder, *ARGUMENTS)
    return folder


@pytest.mark.parametrize("paper", PAPERS)
def test_the_files_are_those_that_have_captions(folder, paper):
    described, results = description(paper), folder / "results/papers" / paper
    figures = {f"{name}.{suffix}" for name in described["figures"] for suffix in ("png", "pdf")}
    assert {path.name for path in (results / "figures").glob("[!.]*")} == figures
    assert {path.stem for path in (results / "tables").glob("[!.]*")} == set(described["tables"])


@pytest.mark.parametrize("paper", PAPERS)
def test_every_claim_is_measured_and_a_stand_in_decides_none(folder, paper):
    claims = read_tsv(folder / "results/papers/claims.tsv").query("paper == @paper")
    assert list(claims.columns[:5]) == ["paper", "claim", "published", "measured", "verdict"]
    for statement in description(paper)["claims"].values():
        key = "criterion" if "criterion" in statement else "claim"
        rows = claims[claims[key] == statement[key]]
        assert rows["measured"].notna().any() or (len(rows) and "needs" in statement), statement
    assert 2 <= claims["is_central"].sum() <= 3
    assert not claims["measured"].str.contains(r"\b(?:nan|inf)\b", na=False).any()
    assert set(claims["verdict"]) == {"no data"}


def test_the_measurements_find_the_examples_strong_signal(folder):
    results = folder / "results/papers"
    assert read_tsv(results / "svm_rce/tables/table_1.tsv")["one_model"].min() > 0.8
    levels = read_tsv(results / "svm_rce/tables/levels.tsv")["cluster_accuracy"]
    assert levels.iloc[-1] > levels.iloc[0]
    best = read_tsv(results / "dkbcgs/tables/table_2_two_class.tsv")
    assert best["accuracy"].mean() > best["unbiased_accuracy"].mean() > 0.8


def test_the_page_has_every_claim_and_figure(folder):
    page = (folder / "results/papers/report.html").read_text(encoding="utf-8")
    assert "reduced version" in page
    assert all(escape(claim) in page for claim in read_tsv(folder / "results/papers/claims.tsv")["claim"])
    assert page.count("data:image/png") == sum(len(description(paper)["figures"]) for paper in PAPERS)


def test_a_second_run_has_nothing_to_do(folder):
    assert "Nothing to be done" in snakemake(folder, *ARGUMENTS, "--dry-run")
