import re
import time

from genesift.errors import InputError
from genesift.papers.protocols import PAPERS, parts_of
from genesift.registry import CLASSIFIERS, EXTRACTORS, SELECTORS
from genesift.study.analysis import analyses_of
from genesift.study.config import resolve
from genesift.study.resources import memory_mb, minutes
from genesift.study.settings import block_range, fitted_extractors, largest_panel
from genesift.study.terminal import print_answers, print_failures
from genesift.study.triggers import file_stamps, methods_code, script_code

START_TIME = time.time()
ENVIRONMENT = "../../envs/genesift.yaml"

# An analysis is one data set under one study's settings. Its name is its folder in results/.
RESULTS = "results/{analysis}"
WORK = RESULTS + "/intermediate"
LOGS = RESULTS + "/logs"

try:
    STUDY = resolve(config)
    OWN_ANALYSES = analyses_of(STUDY)
    for own in OWN_ANALYSES.values():
        file_stamps(own.dataset_files + own.validation_files + own.gene_set_files)
except InputError as error:
    raise WorkflowError(str(error)) from None

PAPERS_ARE_REDUCED = STUDY["papers"] == "reduced"
PAPER_PARTS = {paper: parts_of(paper, PAPERS_ARE_REDUCED) for paper in PAPERS}
ANALYSES = OWN_ANALYSES | {part.folder: part.analysis for parts in PAPER_PARTS.values() for part in parts}


wildcard_constraints:
    analysis="|".join(map(re.escape, ANALYSES)),
    batch="[^/]+",
    block=r"\d+-\d+",


def analysis(wildcards):
    return ANALYSES[wildcards.analysis]


def study(wildcards):
    return analysis(wildcards).study


def settings(*keys):
    """Only the named keys of the config, so that a change to another does not rerun the rule."""
    return lambda wildcards: {key: study(wildcards)[key] for key in keys}


def batch_selectors(wildcards):
    return analysis(wildcards).batches[wildcards.batch]


def block_size(wildcards):
    return len(block_range(wildcards.block))


def all_methods_code(wildcards):
    registries = {"selectors": SELECTORS, "extractors": EXTRACTORS, "classifiers": CLASSIFIERS}
    return [methods_code(study(wildcards)[key], registry) for key, registry in registries.items()]


def block_files(wildcards, stage, batch):
    """What one stage writes for one batch of selectors."""
    blocks = (
        analysis(wildcards).selection_blocks(batch) if stage == "select" else analysis(wildcards).blocks()
    )
    return [f"{WORK.format(**wildcards)}/{stage}/{batch}/{block}.pkl" for block in blocks]


def batch_selections(wildcards):
    return block_files(wildcards, "select", wildcards.batch)


def from_all_batches(stage):
    return lambda w: [path for batch in analysis(w).batches for path in block_files(w, stage, batch)]
