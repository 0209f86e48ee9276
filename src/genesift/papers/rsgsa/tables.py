"""Stability and informedness, with a column for each selector, and what follows from them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from genesift.evaluation.stability import mean_jaccard
from genesift.papers.measures import fold_informedness
from genesift.papers.runs import Run

UNBIASED = "informedness_held_out"
_TOP_GENES = 10


def comparison(
    published: Mapping[str, Run], held_out: Mapping[str, Run], roles: Sequence[str]
) -> pd.DataFrame:
    """Indexed by data set, measure and gene count."""
    parts = {}
    for role in roles:
        run = published[role]
        parts[run.name, "jaccard"] = _jaccard(run)
        parts[run.name, "informedness"] = informedness(run)
        parts[run.name, UNBIASED] = informedness(held_out[role])
    return pd.concat(parts, names=["dataset", "measure", "n_genes"])


def informedness(run: Run, classifier: str = "linear_svm") -> pd.DataFrame:
    y, folds, counts = run.outcome.y, run.outcome.folds, run.study["gene_counts"]
    columns = {
        name: [fold_informedness(y, run.scores(name, count, classifier), folds) for count in counts]
        for name in run.selectors
    }
    return pd.DataFrame(columns, counts)


def by_classifier(published: Run, held_out: Run) -> pd.DataFrame:
    """Indexed by classifier, measure and gene count."""
    parts = {
        (step["name"], measure): informedness(run, step["name"])
        for step in published.study["classifiers"]
        for measure, run in (("informedness", published), (UNBIASED, held_out))
    }
    return pd.concat(parts, names=["classifier", "measure", "n_genes"])


def over_datasets(table: pd.DataFrame) -> pd.DataFrame:
    return table.groupby(["measure", "n_genes"], sort=False).mean()


def gains(table: pd.DataFrame) -> pd.DataFrame:
    """RSGSA's excess over each rival as a share of the rival's value, averaged over the data sets.

    Held out, a rival can score near zero on a data set, so there the data sets are averaged first.
    """
    result = over_datasets(_excess(table))
    is_held_out = result.index.get_level_values("measure") == UNBIASED
    result[is_held_out] = _excess(over_datasets(table))[is_held_out]
    return result


def with_means(table: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([table, pd.concat({"mean": over_datasets(table)}, names=["dataset"])]).reset_index()


def first_step_weights(run: Run) -> pd.DataFrame:
    """Absolute weights, with a row for each SVM and a column for each leader's gene, heaviest first."""
    fitted, genes = run.refit("rsgsa", run.outcome.final_fold)
    weights = np.abs(fitted.first_step_weights_[:, fitted.leaders_])
    order = np.argsort(-weights.mean(axis=0), kind="stable")
    return pd.DataFrame(weights[:, order], columns=genes[fitted.leaders_[order]])


def extremes(weights: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {"heaviest": weights.iloc[:, :_TOP_GENES], "lightest": weights.iloc[:, -_TOP_GENES:]}


def variation(weights: pd.DataFrame) -> pd.Series:
    return weights.std() / weights.mean()


def top_genes(run: Run) -> pd.DataFrame:
    genes = run.ranking("rsgsa")[:_TOP_GENES]
    return pd.DataFrame(
        {
            "dataset": run.name,
            "rank": np.arange(1, len(genes) + 1),
            "gene": [run.dataset.genes[gene] for gene in genes],
            "symbol": [run.dataset.symbols[gene] for gene in genes],
            "share_of_resamples_in_top_50": run.outcome.frequencies("rsgsa", "50", genes),
        }
    )


def _excess(table: pd.DataFrame) -> pd.DataFrame:
    rivals = table.drop(columns="rsgsa")
    return rivals.rsub(table["rsgsa"], axis=0) / rivals


def _jaccard(run: Run) -> pd.DataFrame:
    counts = run.study["gene_counts"]
    columns = {
        name: [mean_jaccard(run.outcome.subsets(name, str(count))) for count in counts]
        for name in run.selectors
    }
    return pd.DataFrame(columns, counts)
