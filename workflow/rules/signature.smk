PIPELINE_KEYS = ("selectors", "extractors", "classifiers", "max_genes", "seed")


rule signature:
    input:
        dataset=rules.load.output.dataset,
        outcome=rules.aggregate.output.outcome,
    output:
        choice=WORK + "/choice.pkl",
        model=RESULTS + "/model.json",
        signature=report(RESULTS + "/signature.tsv", category="{analysis}", subcategory="Tables"),
        samples=RESULTS + "/samples.tsv",
    log:
        LOGS + "/signature.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(1),
    params:
        study=settings(*PIPELINE_KEYS),
        code=script_code("signature"),
    script:
        "../../scripts/signature.py"


rule permute:
    input:
        dataset=rules.load.output.dataset,
    output:
        WORK + "/permute/{block}.pkl",
    log:
        LOGS + "/permute/{block}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(1, lambda w: block_size(w) * analysis(w).n_splits * len(study(w)["selectors"])),
    params:
        study=settings(*PIPELINE_KEYS, "gene_counts", "cv"),
        code=script_code("permute"),
        methods_code=all_methods_code,
    script:
        "../../scripts/permute.py"


rule validate:
    input:
        dataset=rules.load.output.dataset,
        model=rules.signature.output.model,
        files=lambda w: analysis(w).validation_files,
    output:
        table=RESULTS + "/validation.tsv",
        summary=WORK + "/validation.pkl",
    log:
        LOGS + "/validate.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(2),
    params:
        entry=lambda w: analysis(w).dataset,
        stamps=lambda w: file_stamps(analysis(w).validation_files),
        code=script_code("validate"),
    script:
        "../../scripts/validate.py"


rule summarise:
    input:
        dataset=rules.load.output.dataset,
        model=rules.signature.output.model,
        choice=rules.signature.output.choice,
        permutations=lambda w: expand(rules.permute.output, block=analysis(w).permutation_blocks(), **w),
        validation=lambda w: [rules.validate.output.summary] if analysis(w).validation_files else [],
    output:
        RESULTS + "/summary.json",
    log:
        LOGS + "/summarise.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=script_code("summarise"),
    script:
        "../../scripts/summarise.py"
