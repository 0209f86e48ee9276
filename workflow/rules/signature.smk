PIPELINE_KEYS = ("selectors", "extractors", "classifiers", "max_genes", "seed")


rule signature:
    input:
        dataset=rules.load.output.dataset,
        outcome=rules.aggregate.output.outcome,
    output:
        choice="results/{analysis}/intermediate/choice.pkl",
        model="results/{analysis}/model.json",
        signature=report("results/{analysis}/signature.tsv", category="{analysis}", subcategory="Tables"),
        samples="results/{analysis}/samples.tsv",
    log:
        "results/{analysis}/logs/signature.log",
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
        "results/{analysis}/intermediate/permute/{block}.pkl",
    log:
        "results/{analysis}/logs/permute/{block}.log",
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
        files=lambda w: local(analysis(w).validation_files),
    output:
        table="results/{analysis}/validation.tsv",
        summary="results/{analysis}/intermediate/validation.pkl",
    log:
        "results/{analysis}/logs/validate.log",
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
        "results/{analysis}/summary.json",
    log:
        "results/{analysis}/logs/summarise.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        code=script_code("summarise"),
    script:
        "../../scripts/summarise.py"
