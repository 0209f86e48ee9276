"""Every method that a config can name. The workflow, the schema and the contract tests read this."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal


@dataclass(frozen=True)
class Method:
    module: str
    class_name: str
    title: str
    parameters: tuple[str, ...]  # listed, so that a config is checked without importing scikit-learn or numba
    source: str = ""
    costly: bool = False  # gets smaller jobs, and a prefilter on large data
    linear: bool = False  # can be part of a signature
    needs: Literal["classes", "numbers", None] = "classes"  # survival counts as numbers

    def load(self) -> Any:
        return getattr(import_module(f"genesift.{self.module}"), self.class_name)


def _named(parameters: str) -> tuple[str, ...]:
    return tuple(parameters.split())


def _selecting(parameters: str = "") -> tuple[str, ...]:
    return _named(f"n_features_to_select {parameters}")


SELECTORS = {
    "moderated_lda": Method(
        "selectors.moderated_lda", "ModeratedLDA", "Moderated LDA", _selecting("ridge moderation shortlist")
    ),
    "t_test": Method("selectors.t_test", "TTest", "t-test", _selecting()),
    "svm_rfe": Method("selectors.svm_rfe", "SVMRFE", "SVM-RFE", _selecting("step C"), "Guyon et al. 2002"),
    "svm_rce": Method(
        "selectors.svm_rce",
        "SVMRCE",
        "SVM-RCE",
        _selecting(
            "n_genes n_clusters final_clusters reduction restarts folds repeats C report_levels random_state"
        ),
        "Yousef et al. 2007",
        costly=True,
    ),
    "rsgsa": Method(
        "selectors.rsgsa",
        "RSGSA",
        "RSGSA",
        _selecting("correlation n_bootstraps n_svms flip_share step C random_state tol"),
        "Saha et al. 2021",
        costly=True,
    ),
    "redisc": Method("selectors.redisc", "REDISC", "REDISC", _selecting("delta"), "Zeng et al. 2008"),
    "dkbcgs": Method(
        "selectors.kbcgs", "DKBCGS", "DKBCGS", _selecting("gamma1 gamma2 c"), "Liu et al. 2018", costly=True
    ),
    "relic": Method("selectors.relic", "RELIC", "RELIC", _selecting("delta"), "Zeng et al. 2008"),
    "kbcgs": Method("selectors.kbcgs", "KBCGS", "KBCGS", _selecting("gamma"), "Liu et al. 2018", costly=True),
    "pda_rfe": Method(
        "selectors.pda_rfe", "PDARFE", "PDA-RFE", _selecting("step ridge"), "Yousef et al. 2007"
    ),
    "fisher_score": Method("selectors.fisher_score", "FisherScore", "Fisher score", _selecting()),
    "kruskal_wallis": Method("selectors.kruskal_wallis", "KruskalWallis", "Kruskal-Wallis", _selecting()),
    "chi_square": Method("selectors.discretised", "ChiSquare", "Chi-square", _selecting()),
    "info_gain": Method("selectors.discretised", "InfoGain", "Information gain", _selecting()),
    "gain_ratio": Method("selectors.discretised", "GainRatio", "Gain ratio", _selecting()),
    "symmetric_uncertainty": Method(
        "selectors.discretised", "SymmetricUncertainty", "Symmetric uncertainty", _selecting()
    ),
    "kl_divergence": Method(
        "selectors.kl_divergence", "KLDivergence", "KL divergence", _selecting("variance_floor")
    ),
    "relieff": Method("selectors.relieff", "ReliefF", "ReliefF", _selecting("n_neighbors"), "Kononenko 1994"),
    "mrmr": Method("selectors.mrmr", "MRMR", "mRMR", _selecting(), "Ding and Peng 2005"),
    "lasso": Method("selectors.lasso", "Lasso", "Lasso", _selecting("l1_ratio"), "Friedman et al. 2010"),
    "shrunken_centroids": Method(
        "selectors.shrunken_centroids",
        "ShrunkenCentroids",
        "Shrunken centroids",
        _selecting(),
        "Tibshirani et al. 2002",
    ),
    "random": Method(
        "selectors.random_genes", "RandomGenes", "Random genes", _selecting("random_state"), needs=None
    ),
    "ridge_search": Method(
        "selectors.ridge_search", "RidgeSearch", "Ridge search", _selecting("shortlist"), needs="numbers"
    ),
    "correlation": Method("selectors.response", "Correlation", "Correlation", _selecting(), needs="numbers"),
    "regression_lasso": Method(
        "selectors.regression_lasso",
        "RegressionLasso",
        "Lasso",
        _selecting("l1_ratio"),
        "Simon et al. 2011",
        needs="numbers",
    ),
}

EXTRACTORS = {
    "pca": Method("extractors", "PCA", "PCA", _named("variance n_components"), linear=True, needs=None),
    "pls": Method("extractors", "PLS", "PLS", _named("n_components"), linear=True),
}

CLASSIFIERS = {
    "linear_svm": Method(
        "classifiers.linear_svm", "LinearSVM", "Linear SVM", _named("C class_weight"), linear=True
    ),
    "shrinkage_lda": Method(
        "classifiers.shrinkage_lda", "ShrinkageLDA", "Shrinkage LDA", _named("ridge"), linear=True
    ),
    "logistic": Method(
        "classifiers.logistic", "Logistic", "Logistic regression", _named("C class_weight"), linear=True
    ),
    "ridge": Method(
        "classifiers.ridge", "ShrunkenRidge", "Shrunken ridge", _named("ridge"), linear=True, needs="numbers"
    ),
    "knn": Method("classifiers.knn", "KNN", "k nearest neighbours", _named("n_neighbors")),
    "random_forest": Method(
        "classifiers.random_forest",
        "RandomForest",
        "Random forest",
        _named("n_estimators max_features max_depth class_weight random_state"),
    ),
    "rbf_svm": Method(
        "classifiers.rbf_svm", "RBFSVM", "RBF SVM", _named("C kernel gamma gamma2 c class_weight")
    ),
}

ESTIMATORS = {
    method.class_name: method
    for methods in (SELECTORS, EXTRACTORS, CLASSIFIERS)
    for method in methods.values()
}

ALL_GENES = "all_genes"
BASELINES = (ALL_GENES, "random")
PREFILTERS = {"classes": "t_test", "numbers": "correlation"}
