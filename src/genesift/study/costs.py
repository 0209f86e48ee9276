"""Roughly how long a study takes, before its data are read. It decides how work is shared out, never a result."""

from collections.abc import Iterable, Sequence

from genesift.data.limits import declared_values, matrix_bytes
from genesift.data.read.source_files import dataset_files
from genesift.data.source import Source
from genesift.paths import RESOURCES
from genesift.registry import ALL_GENES
from genesift.settings import Step, Study, default_only, is_plug_in
from genesift.study.inputs import users_own

# Seconds for one fold: a fixed part, and a part for each million values.
_SELECTORS = {
    "rsgsa": (0.04, 0.2),
    "svm_rce": (0.04, 0.05),
    "relic": (0, 0.2),
    "regression_lasso": (0.05, 0.1),
    "svm_rfe": (0, 0.08),
    "pda_rfe": (0, 0.08),
    "kbcgs": (0.004, 0.025),
    "dkbcgs": (0.004, 0.025),
}
_OTHER_SELECTOR, _EXACT_RSGSA, _PLUG_IN = (0.002, 0.02), (0.1, 0.6), (0.5, 1.0)
_CLASSIFIERS = {"random_forest": (0.15, 0.2)}
_OTHER_CLASSIFIER = (0.0003, 0.0005)
_PREPARATION = 0.02  # for each million values
_KEEP_MOST_GENES, _WIDE = (ALL_GENES, "relic"), 0.1  # to classify on those, for each million values

_BYTES_PER_VALUE = 8 * 3  # `matrix_bytes` errs about threefold on the high side
_UNKNOWN_MILLIONS = 3.0
_USUAL_GENES = 20_000


def millions_of_values(source: Source) -> float:
    """From the catalog or the size of the user's files. It stays the same when a download arrives."""
    if source.record and source.record.genes:
        return source.record.samples * source.record.genes / 1e6
    files = [path for path in dataset_files(source) if not path.is_relative_to(RESOURCES)]
    own = [path for path in users_own(files, source) if path.is_file()]
    if source.expression is None and own != files:
        return _UNKNOWN_MILLIONS
    return sum(declared_values(path) or matrix_bytes(path) / _BYTES_PER_VALUE for path in own) / 1e6


def likely_samples(millions: float) -> int:
    return round(millions * 1e6 / _USUAL_GENES)


def selection_seconds(selectors: Iterable[Step], millions: float) -> float:
    """For one fold."""
    return sum(fixed + rate * millions for fixed, rate in map(_rates, selectors))


def _rates(selector: Step) -> tuple[float, float]:
    if is_plug_in(selector):
        return _PLUG_IN
    if selector["method"] == "rsgsa" and selector["parameters"].get("tol") == 0:
        return _EXACT_RSGSA
    return _SELECTORS.get(selector["method"], _OTHER_SELECTOR)


def classification_seconds(study: Study, selectors: Sequence[Step], millions: float) -> float:
    """For one fold."""
    rates = [_CLASSIFIERS.get(step["method"], _OTHER_CLASSIFIER) for step in study["classifiers"]]
    n_panels = len(selectors) * len(study["gene_counts"]) * len(study["extractors"])
    n_wide = sum(step["method"] in _KEEP_MOST_GENES for step in selectors)
    return n_panels * sum(fixed + rate * millions**0.5 for fixed, rate in rates) + n_wide * _WIDE * millions


def study_seconds(study: Study, millions: float) -> float:
    """For one fold."""
    selectors = study["selectors"]
    return selection_seconds(selectors, millions) + classification_seconds(study, selectors, millions)


def permutation_seconds(study: Study, millions: float) -> float:
    """For all of them. Each prepares one repeat's folds anew, and runs only the default methods."""
    per_fold = _PREPARATION * millions + study_seconds(default_only(study), millions)
    return study["permutations"] * (study["cv"]["folds"] + 1) * per_fold
