import re
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from genesift.errors import InputError
from genesift.papers.protocols import PAPERS, parts_of
from genesift.registry import CLASSIFIERS, EXTRACTORS, SELECTORS
from genesift.workflow.analysis import analyses_of
from genesift.study.config import resolve
from genesift.workflow.lock import claim_folder
from genesift.workflow.resources import memory_mb, minutes
from genesift.settings import block_range, fitted_extractors, is_costly, largest_panel
from genesift.workflow.terminal import Terminal
from genesift.workflow.triggers import file_stamps, methods_code, script_code

ENVIRONMENT = "../../envs/genesift.yaml"


@contextmanager
def plain_errors():
    """Snakemake would add a traceback, and blame a line of this file."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


# An analysis is one data set under one study's settings. Its name is its folder in results/.
with plain_errors():
    STUDY = resolve(config)
    OWN_ANALYSES = analyses_of(STUDY)
    for own in OWN_ANALYSES.values():
        file_stamps(own.dataset_files + own.validation_files + own.gene_set_files)

PAPERS_ARE_REDUCED = STUDY["papers"] == "reduced"
PAPER_PARTS = {paper: parts_of(paper, PAPERS_ARE_REDUCED) for paper in PAPERS}
ANALYSES = OWN_ANALYSES | {part.folder: part.analysis for parts in PAPER_PARTS.values() for part in parts}


wildcard_constraints:
    analysis="|".join(map(re.escape, ANALYSES)),
    batch="[^/]+",
    block=r"\d+-\d+",


def begin_run():
    with plain_errors():
        claim_folder(uses_cluster=not workflow.local_exec)
    # If a job fails or is killed, Snakemake takes the older results that follow from it to be up to date.
    # So everything that this run plans counts as incomplete until it is made.
    for job in workflow.dag.needrun_jobs():
        workflow.persistence.started(job)


def files_of_every_step(wildcards):
    """A module has no hook for begin_run. Asking for these makes a failed step run again all the same."""
    for name, own in OWN_ANALYSES.items():
        stages = ["select", "classify", *["extract"] * bool(fitted_extractors(own.study))]
        for stage in stages:
            yield from from_all_batches(stage)(SimpleNamespace(analysis=name))
        steps = ["splits", "folds", "outcome", "choice", "enrichment"]
        steps += ["validation"] * bool(own.validation_files)
        steps += [f"permute/{block}" for block in own.permutation_blocks()]
        files = ["audit.tsv", "summary.json", "figures", *(f"intermediate/{step}.pkl" for step in steps)]
        yield from (f"results/{name}/{file}" for file in files)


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
    return [f"results/{wildcards.analysis}/intermediate/{stage}/{batch}/{block}.pkl" for block in blocks]


def batch_selections(wildcards):
    return block_files(wildcards, "select", wildcards.batch)


def from_all_batches(stage):
    return lambda w: [path for batch in analysis(w).batches for path in block_files(w, stage, batch)]


def from_protocols(*outputs):
    return lambda w: expand(outputs, analysis=dict.fromkeys(part.folder for part in PAPER_PARTS[w.paper]))
