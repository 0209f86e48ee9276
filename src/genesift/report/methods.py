"""A Methods paragraph for a manuscript, from the study's resolved config."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from genesift import __version__
from genesift.data.catalog.entries import GENE_SETS, published
from genesift.data.dataset import Dataset
from genesift.enrichment.results import LARGEST_SET, SMALLEST_SET, Enrichment
from genesift.evaluation.subsets import prefilter_size
from genesift.registry import BASELINES, CLASSIFIERS, EXTRACTORS, SELECTORS, Method
from genesift.settings import SET_BY_THE_STUDY, Step, Study, fitted_extractors

_PACKAGES = ("numpy", "scipy", "pandas", "scikit-learn", "numba", "gseapy")

_PREPARATION = {
    "counts": "Genes with at least one count per million in as many samples as the smallest class were kept, and "
    "counts were normalised by TMM (Robinson and Oshlack 2010) against the mean training profile and turned into "
    "log2(CPM + 1).",
    "linear": "Values were raised to {floor}, turned into log2 and centred for each sample.",
    "log": "Values were taken as logs.",
    "ct": "Ct values were taken as logs with their sign turned.",
    "mixed": "Each cohort was prepared on its own scale.",
    "as_is": "Values were used as given.",
}
_DEFAULT_FLOOR = "a floor (20 if training values were negative, 1 if some were zero, else their minimum)"
_SCHEMES = {
    "k_fold": "stratified {folds}-fold cross-validation, repeated {repeats} times",
    "fixed": "the published split into training and test samples",
    "resample": "{repeats} repeats of {folds}-fold cross-validation with genes selected on a resample of all "
    "samples, which overstates accuracy",
    "select_on_all": "{repeats} repeats of {folds}-fold cross-validation with genes selected on all samples, which "
    "overstates accuracy",
}


def methods_paragraph(dataset: Dataset, study: Study, summary: dict[str, Any], enrichment: Enrichment) -> str:
    record = published(study["datasets"][0])
    source = f" ({record['citation']})" if record else ""
    classes = ", ".join(f"{count} {name}" for name, count in summary["classes"].items())
    scheme = _SCHEMES[study["cv"]["scheme"]].format(**study["cv"])
    is_grouped = len(set(dataset.groups)) < len(dataset.groups)
    selectors = [step for step in study["selectors"] if step["method"] not in BASELINES]
    extractors = _described(fitted_extractors(study), EXTRACTORS)
    counts = ", ".join(map(str, study["gene_counts"]))
    sentences = [
        f"The data{source} hold {len(dataset.genes):,} genes in {len(dataset.samples)} samples ({classes}).",
        f"They were analysed with genesift {__version__} (seed {study['seed']}; "
        f"{', '.join(f'{name} {version(name)}' for name in _PACKAGES)}) by {scheme}"
        f"{', with related samples kept in one fold' if is_grouped else ''}.",
        _PREPARATION[dataset.scale].format(floor=f"{dataset.floor:g}" if dataset.floor else _DEFAULT_FLOOR),
        "Genes were then z-scored, and missing values set to the gene's mean.",
        ""
        if summary["selection_saw_test"]
        else "All of this, and all that follows, was learned from training samples only.",
        f"Panels of {counts} genes were selected by {_described(selectors, SELECTORS)}.",
        *prefilter_notes(dataset, study),
        f"Components were extracted by {extractors}." if extractors else "",
        f"Samples were classified by {_described(study['classifiers'], CLASSIFIERS)}.",
        "Stability was measured by the mean pairwise Jaccard index and by the index of Nogueira et al. (2018).",
        f"Among {summary['n_candidates']} linear pipelines of at most {study['max_genes']} genes, the signature is the "
        "one with the fewest genes within one standard error of the best balanced accuracy, and among those the "
        "most stable, refitted on all samples.",
        "Its balanced accuracy was corrected for this choice by bootstrapping the out-of-fold predictions "
        "(Tsamardinos et al. 2018), and given a Wilson interval widened for their dependence.",
        f"The whole analysis was repeated on {study['permutations']} label permutations."
        if study["permutations"]
        else "",
        _enrichment_sentence(study, enrichment) if enrichment.tables else "",
    ]
    return " ".join(filter(None, sentences))


def prefilter_notes(dataset: Dataset, study: Study) -> list[str]:
    names: dict[int, list[str]] = {}
    for step in study["selectors"]:
        if size := prefilter_size(step, dataset.values.shape):
            names.setdefault(size, []).append(step["name"])
    return [
        f"In each fold, only the top {size:,} genes by t-test (F test for more classes) were given to "
        f"{', '.join(group)}."
        for size, group in names.items()
    ]


def _described(steps: list[Step], registry: Mapping[str, Method]) -> str:
    descriptions = []
    for step in steps:
        method = registry.get(step["method"])
        parameters = step["parameters"]
        settings = ", ".join(
            f"{key}={value}" for key, value in parameters.items() if key not in SET_BY_THE_STUDY
        )
        details = "; ".join(filter(None, [method.source if method else "", settings]))
        descriptions.append(
            (method.title if method else step["method"]) + (f" ({details})" if details else "")
        )
    return ", ".join(descriptions)


def _enrichment_sentence(study: Study, enrichment: Enrichment) -> str:
    records = [None if "gmt" in entry else GENE_SETS[entry["name"]] for entry in study["gene_sets"]]
    libraries = [
        f"{record['description']} [{record['citation']}]" if record else entry["name"]
        for record, entry in zip(records, study["gene_sets"], strict=True)
    ]
    return (
        f"The signature and each selector's top {study['enrichment_genes']} genes were tested for over-representation "
        f"in {', '.join(libraries)} by the hypergeometric test, against the {enrichment.n_background:,} measured "
        f"gene symbols, with Benjamini-Hochberg and Bonferroni corrections over all sets of {SMALLEST_SET} to "
        f"{LARGEST_SET} measured genes."
    )
