from genesift.papers.protocols import description_file
from genesift.paths import PACKAGE


wildcard_constraints:
    paper="|".join(PAPERS),


# Folders are the outputs, so that a rerun leaves no stale table or figure.
rule regenerate_paper:
    input:
        datasets=from_protocols(rules.load.output.dataset),
        folds=from_protocols(rules.zscore.output.folds),
        comparisons=from_protocols(rules.aggregate.output.comparison),
        libraries=lambda w: local(
            sorted({path for part in PAPER_PARTS[w.paper] for path in part.analysis.gene_set_files})
        ),
        description=lambda w: description_file(w.paper),
    output:
        tables=directory("results/papers/{paper}/tables"),
        figures=directory("results/papers/{paper}/figures"),
        claims="results/papers/{paper}/claims.tsv",
    log:
        "results/papers/{paper}/regenerate.log",
    priority: 2  # left to the end, these jobs would keep one core waiting
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(1),
    params:
        is_reduced=PAPERS_ARE_REDUCED,
        studies=lambda w: {part.protocol: part.analysis.study for part in PAPER_PARTS[w.paper]},
        trigger=lambda w: paper_trigger(w.paper),
    script:
        "../../scripts/paper.py"


rule papers:
    """The four papers' tables and figures, and a verdict on each of their claims."""
    input:
        claims=expand(rules.regenerate_paper.output.claims, paper=PAPERS),
        tables=expand(rules.regenerate_paper.output.tables, paper=PAPERS),
        figures=expand(rules.regenerate_paper.output.figures, paper=PAPERS),
        templates=sorted((PACKAGE / "report/templates").iterdir()),
    output:
        claims="results/papers/claims.tsv",
        page="results/papers/report.html",
    log:
        "results/papers/report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        is_reduced=PAPERS_ARE_REDUCED,
        trigger=lambda w: [script_code("papers_report"), *map(paper_trigger, PAPERS)],
    script:
        "../../scripts/papers_report.py"


for name in PAPERS:

    rule:
        name:
            f"papers_{name}"
        input:
            expand(rules.regenerate_paper.output, paper=name),
