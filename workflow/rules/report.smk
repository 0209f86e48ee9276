from genesift.paths import PACKAGE


rule enrich:
    input:
        dataset=rules.load.output.dataset,
        outcome=rules.aggregate.output.outcome,
        choice=rules.signature.output.choice,
        libraries=lambda w: local(analysis(w).gene_set_files),
    output:
        folder=directory("results/{analysis}/enrichment"),
        enrichment="results/{analysis}/intermediate/enrichment.pkl",
    log:
        "results/{analysis}/logs/enrich.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        study=settings("gene_sets", "enrichment_genes"),
        stamps=lambda w: file_stamps(analysis(w).gene_set_files),
        code=script_code("enrich"),
    script:
        "../../scripts/enrich.py"


# The folder is the output, so that a rerun leaves no figure of an earlier config in it.
rule figures:
    input:
        dataset=rules.load.output.dataset,
        outcome=rules.aggregate.output.outcome,
        performance=rules.aggregate.output.performance,
        stability=rules.aggregate.output.stability,
        choice=rules.signature.output.choice,
        enrichment=rules.enrich.output.enrichment,
    output:
        report(
            directory("results/{analysis}/figures"),
            patterns=["{figure}.png"],
            caption="../report/figure.rst",
            category="{analysis}",
            subcategory="Figures",
        ),
    log:
        "results/{analysis}/logs/figures.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(1),
    params:
        study=settings("selectors", "gene_counts", "max_genes"),
        code=script_code("figures"),
    script:
        "../../scripts/figures.py"


rule write_report:
    input:
        dataset=rules.load.output.dataset,
        summary=rules.summarise.output[0],
        tables=[
            rules.load.output.audit,
            rules.aggregate.output.performance,
            rules.aggregate.output.stability,
            rules.aggregate.output.rankings,
            rules.signature.output.signature,
            rules.signature.output.samples,
        ],
        enrichment=rules.enrich.output.enrichment,
        figures=rules.figures.output[0],
        templates=sorted((PACKAGE / "report/templates").iterdir()),
    output:
        "results/{analysis}/report.html",
    log:
        "results/{analysis}/logs/report.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        study=lambda w: {**study(w), "datasets": [analysis(w).dataset]},
        code=script_code("report"),
    script:
        "../../scripts/report.py"
