"""Every method that a config can name. The workflow, the schema and the contract tests read this."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Method:
    module: str
    class_name: str
    title: str
    source: str = ""
    costly: bool = False  # gets smaller jobs, and a prefilter on large data
    linear: bool = False  # can be part of a signature

    def load(self) -> Any:
        return getattr(import_module(f"genesift.{self.module}"), self.class_name)


SELECTORS = {
    "moderated_lda": Method("selectors.moderated_lda", "ModeratedLDA", "Moderated LDA"),
    "t_test": Method("selectors.t_test", "TTest", "t-test"),
    "svm_rfe": Method("selectors.svm_rfe", "SVMRFE", "SVM-RFE", "Guyon et al. 2002"),
    "svm_rce": Method("selectors.svm_rce", "SVMRCE", "SVM-RCE", "Yousef et al. 2007", costly=True),
    "rsgsa": Method("selectors.rsgsa", "RSGSA", "RSGSA", "Saha et al. 2021", costly=True),
    "redisc": Method("selectors.redisc", "REDISC", "REDISC", "Zeng et al. 2008"),
    "dkbcgs": Method("selectors.kbcgs", "DKBCGS", "DKBCGS", "Liu et al. 2018", costly=True),
    "relic": Method("selectors.relic", "RELIC", "RELIC", "Zeng et al. 2008"),
    "kbcgs": Method("selectors.kbcgs", "KBCGS", "KBCGS", "Liu et al. 2018", costly=True),
    "pda_rfe": Method("selectors.pda_rfe", "PDARFE", "PDA-RFE", "Yousef et al. 2007"),
    "fisher_score": Method("selectors.fisher_score", "FisherScore", "Fisher score"),
    "kruskal_wallis": Method("selectors.kruskal_wallis", "KruskalWallis", "Kruskal-Wallis"),
    "chi_square": Method("selectors.discretised", "ChiSquare", "Chi-square"),
    "info_gain": Method("selectors.discretised", "InfoGain", "Information gain"),
    "gain_ratio": Method("selectors.discretised", "GainRatio", "Gain ratio"),
    "symmetric_uncertainty": Method("selectors.discretised", "SymmetricUncertainty", "Symmetric uncertainty"),
    "kl_divergence": Method("selectors.kl_divergence", "KLDivergence", "KL divergence"),
    "relieff": Method("selectors.relieff", "ReliefF", "ReliefF", "Kononenko 1994"),
    "mrmr": Method("selectors.mrmr", "MRMR", "mRMR", "Ding and Peng 2005"),
    "random": Method("selectors.random_genes", "RandomGenes", "Random genes"),
}

EXTRACTORS = {
    "pca": Method("extractors", "PCA", "PCA", linear=True),
    "pls": Method("extractors", "PLS", "PLS", linear=True),
}

CLASSIFIERS = {
    "linear_svm": Method("classifiers.linear_svm", "LinearSVM", "Linear SVM", linear=True),
    "shrinkage_lda": Method("classifiers.shrinkage_lda", "ShrinkageLDA", "Shrinkage LDA", linear=True),
    "knn": Method("classifiers.knn", "KNN", "k nearest neighbours"),
    "random_forest": Method("classifiers.random_forest", "RandomForest", "Random forest"),
    "rbf_svm": Method("classifiers.rbf_svm", "RBFSVM", "RBF SVM"),
}

ESTIMATORS = {
    method.class_name: method
    for methods in (SELECTORS, EXTRACTORS, CLASSIFIERS)
    for method in methods.values()
}

ALL_GENES = "all_genes"
BASELINES = (ALL_GENES, "random")
PREFILTER = "t_test"
