import re
import sys
from contextlib import contextmanager
from functools import cache

from genesift.errors import InputError
from genesift.papers.protocols import PAPERS, parts_of
from genesift.settings import fitted_extractors
from genesift.study.config import resolve
from genesift.study.inputs import check_files
from genesift.study.ownership import WORKING_FOLDERS, check_replaceable
from genesift.workflow.analysis import analyses_of
from genesift.workflow.jobs import share_of
from genesift.workflow.resources import memory_mb, minutes
from genesift.workflow.triggers import digest, settings_of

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
        check_files(own.own_files)

PAPERS_ARE_REDUCED = STUDY["papers"] == "reduced"
PAPER_PARTS = {paper: parts_of(paper, PAPERS_ARE_REDUCED) for paper in PAPERS}
ANALYSES = OWN_ANALYSES | {part.folder: part.analysis for parts in PAPER_PARTS.values() for part in parts}


wildcard_constraints:
    analysis="|".join(map(re.escape, ANALYSES)),
    lineup="[^/]+",
    block=r"\d+of\d+",


def analysis(wildcards):
    return ANALYSES[wildcards.analysis]


def settings(rule_name):
    return lambda w: settings_of(rule_name, analysis(w), w.get("lineup"))


def trigger(rule_name):
    return lambda w: digest(rule_name, analysis(w), w.get("lineup"))


def block_files(wildcards, stage, lineup, blocks):
    return [f"results/{wildcards.analysis}/intermediate/{stage}/{lineup}/{block}.pkl" for block in blocks]


def selections_in_block(w):
    return block_files(w, "select", w.lineup, analysis(w).selection_blocks(w.lineup, within=w.block))


def all_blocks(stage):
    def files(w):
        blocks_of = analysis(w).selection_blocks if stage == "select" else analysis(w).blocks
        return [
            path
            for lineup in analysis(w).lineups
            for path in block_files(w, stage, lineup, blocks_of(lineup))
        ]

    return files


def splits_in_block(wildcards):
    return analysis(wildcards).n_splits / int(wildcards.block.partition("of")[2])


def lineup_passes(wildcards):
    return splits_in_block(wildcards) * len(analysis(wildcards).lineups[wildcards.lineup])


@cache
def guard(folder, *names):
    """Checks a folder under results/ before Snakemake deletes its jobs' old outputs. It gives no input files."""
    results = Path(rules.load.output.audit).parents[1]  # a module may have a prefix
    inputs = [path for own in OWN_ANALYSES.values() for path in own.own_files]
    if workflow.is_main_process:
        with plain_errors():
            check_replaceable(results / folder, names, inputs)
    return []


def answer_files(optional_tables):
    tables = {
        name: f"results/{{analysis}}/{name}.tsv"
        for name in ("comparators", "samples", "sizes", "subgroups", *optional_tables)
    }
    return tables | dict(
        page="results/{analysis}/report.html",
        summary="results/{analysis}/summary.json",
        model="results/{analysis}/model.json",
        signature=report("results/{analysis}/signature.tsv", category="{analysis}", subcategory="Tables"),
        assay=report("results/{analysis}/assay.tsv", category="{analysis}", subcategory="Tables"),
    )


def guard_analysis(name):
    outputs = [*rules.load.output, *rules.aggregate.output, *rules.enrich.output, *rules.figures.output]
    outputs += answer_files(ANALYSES[name].optional_tables).values()
    names = [path.partition("{analysis}/")[2].partition("/")[0] for path in outputs]
    return guard(name, *dict.fromkeys([*WORKING_FOLDERS, *names]))


def from_protocols(*outputs):
    return lambda w: expand(outputs, analysis=dict.fromkeys(part.folder for part in PAPER_PARTS[w.paper]))


def reports(wildcards):
    pages = expand("results/{analysis}/report.html", analysis=OWN_ANALYSES)
    TERMINAL.expect(pages)
    return [  # so that a table that was moved away is written again
        path
        for name, own in OWN_ANALYSES.items()
        for path in expand(list(map(str, answer_files(own.optional_tables).values())), analysis=name)
    ]


def permutation_passes(w):
    study = analysis(w).study
    return len(share_of(w.block, study["permutations"])) * analysis(w).n_splits * len(study["selectors"])


def as_inputs(paths):
    """Snakemake takes braces in a name for a wildcard. The rule's trigger still notices when such a file changes."""
    return local([path for path in paths if "{" not in str(path)])
