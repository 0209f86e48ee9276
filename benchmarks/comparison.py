"""Compare the selectors over a study's data sets: print a Markdown table, and which goals are met.

snakemake tables --cores 2 --configfile config/comparison.yaml --directory comparison
python benchmarks/comparison.py comparison/results
"""

import argparse
from pathlib import Path

import pandas as pd

from genesift.registry import ALL_GENES, BASELINES
from genesift.tsv import read_tsv

OURS = "moderated_lda"
PROPOSED_BY_THE_PAPERS = ["redisc", "svm_rce", "rsgsa", "dkbcgs"]
SVM, LDA = "linear_svm", "shrinkage_lda"


def read_all(results: Path, name: str) -> pd.DataFrame:
    tables = {path.parent.name: read_tsv(path) for path in sorted(results.glob(f"*/{name}"))}
    if not tables:
        raise SystemExit(f"No data set in {results} has a {name}. Run the study first.")
    return pd.concat(tables, names=["dataset", "row"]).reset_index()


def summarise(performance: pd.DataFrame, stability: pd.DataFrame) -> pd.DataFrame:
    """A row per selector, of means over the data sets. All genes stand in at both panel sizes."""
    plain = performance.query("extractor == 'none'")
    accuracy = plain.pivot_table("balanced_accuracy", "selector", ["subset", "classifier"])
    nogueira = stability.pivot_table("nogueira", "selector", "subset")
    table = pd.DataFrame()
    for size in ("10", "50"):
        for label, classifier in (("SVM", SVM), ("LDA", LDA)):
            table[f"{label}, {size}"] = accuracy[size, classifier].fillna(accuracy["all", classifier])
        table[f"Stability, {size}"] = nogueira[size]
    return table.sort_values("LDA, 50", ascending=False)


def markdown(table: pd.DataFrame) -> str:
    lines = [["Selector", *table.columns], ["---", *["---:"] * table.shape[1]]]
    for selector, row in table.iterrows():
        lines.append([f"`{selector}`", *("" if pd.isna(value) else f"{value:.3f}" for value in row)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def goals(table: pd.DataFrame) -> str:
    ours, with_svm = table.loc[OURS], table["SVM, 50"].drop([OURS, *BASELINES])

    def error_cut(rivals: pd.Series, who: str) -> tuple[str, float, float]:
        goal = f"At 50 genes, share of balanced error saved over {who} with the SVM (`{rivals.idxmax()}`)"
        return goal, 1 - (1 - ours["LDA, 50"]) / (1 - rivals.max()), 0.25

    kernel_gap = table.loc["dkbcgs"] - table.loc["fisher_score"]
    rows = [
        error_cut(with_svm[PROPOSED_BY_THE_PAPERS], "the best of the papers' four methods"),
        error_cut(with_svm, "the best of all other selectors"),
        ("At 50 genes, Nogueira stability", ours["Stability, 50"], 0.8),
        (
            "At 10 genes, balanced accuracy minus that of the SVM on all genes",
            ours["LDA, 10"] - table.loc[ALL_GENES, "SVM, 10"],
            -0.02,
        ),
        (
            "`dkbcgs` minus `fisher_score`, in the worst accuracy column",
            kernel_gap.filter(regex="SVM|LDA").min(),
            -0.03,
        ),
    ]
    lines = [
        f"| {goal} | {least:.2f} | {value:.3f} | {'met' if value >= least else 'missed'} |"
        for goal, value, least in rows
    ]
    return "\n".join(["| Goal | At least | Measured | Verdict |", "| --- | ---: | ---: | --- |", *lines])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path, help="the study's results folder")
    results = parser.parse_args().results
    performance = read_all(results, "performance.tsv")
    table = summarise(performance, read_all(results, "stability.tsv"))
    print(
        f"Means over {', '.join(performance['dataset'].unique())}.", markdown(table), goals(table), sep="\n\n"
    )


if __name__ == "__main__":
    main()
