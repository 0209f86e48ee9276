"""Tables 2 and 3, and what the selectors cost."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind

from genesift.arrays import Ints
from genesift.papers.measures import corrected_best
from genesift.papers.runs import Run

SVM, KNN = COMPARED_CLASSIFIERS = ("rbf_svm", "knn")
_KERNEL_PARAMETERS = {"kbcgs": ("gamma",), "dkbcgs": ("gamma1", "gamma2", "c")}


def best_of_counts(published: Mapping[str, Run], held_out: Mapping[str, Run]) -> pd.DataFrame:
    """Each selector and classifier at its most accurate gene count; of equals, the smallest."""
    rows = []
    for role, run in published.items():
        for classifier in COMPARED_CLASSIFIERS:
            for selector in run.selectors:
                curve, unseen = (_curve(each, selector, classifier) for each in (run, held_out[role]))
                best = curve.loc[curve["accuracy"].idxmax()]
                rows.append(
                    {
                        "dataset": run.name,
                        **best[["classifier", "selector", "n_genes", "accuracy"]],
                        "tpr": best["sensitivity"],
                        "tnr": best["specificity"],
                        "unbiased_accuracy": corrected_best(held_out[role], unseen.index, balanced=False),
                    }
                )
    return pd.DataFrame(rows)


def error_curve(run: Run, selector: str = "dkbcgs") -> pd.Series:
    """By gene count, as the mean over the classifiers."""
    curves = pd.concat(_curve(run, selector, classifier) for classifier in COMPARED_CLASSIFIERS)
    return 1 - curves.groupby("n_genes")["accuracy"].mean()


def cost_table(runs: Iterable[Run]) -> pd.DataFrame:
    """Medians over the training folds, so that loading compiled code in the first does not count."""
    rows = []
    for run in runs:
        for selector in run.selectors:
            fits, has_kernel = run.outcome.selections[selector], selector in _KERNEL_PARAMETERS
            milliseconds = 1000 * np.median([fit.seconds for fit in fits])
            rows.append(
                {
                    "dataset": run.name,
                    "selector": selector,
                    "milliseconds": 1000 * _seconds_with_kernel_given(run, selector)
                    if has_kernel
                    else milliseconds,
                    "milliseconds_with_search": milliseconds if has_kernel else np.nan,
                    "iterations": np.median(np.array([fit.n_iter for fit in fits])) if has_kernel else np.nan,
                }
            )
    return pd.DataFrame(rows)


def t_tests(run: Run, genes: Ints | None = None) -> pd.DataFrame:
    """Welch's test of the positive class against the other."""
    z_scores, is_positive = run.z_scores(genes), run.dataset.y == 1
    test = ttest_ind(z_scores[is_positive], z_scores[~is_positive], equal_var=False)
    return pd.DataFrame({"t": test.statistic, "p": test.pvalue})


def _curve(run: Run, selector: str, classifier: str) -> pd.DataFrame:
    table = run.performance
    return table[(table["selector"] == selector) & (table["classifier"] == classifier)]


def _seconds_with_kernel_given(run: Run, selector: str) -> float:
    fitted, _ = run.refit(selector, run.outcome.final_fold)
    step = run.step(selector).copy()
    step["parameters"] = {name: getattr(fitted, f"{name}_") for name in _KERNEL_PARAMETERS[selector]}
    return float(np.median([run.selection(fold).run(step).seconds for fold in run.folds[:-1]]))
