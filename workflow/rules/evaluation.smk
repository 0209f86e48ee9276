rule folds:
    input:
        dataset=rules.load.output.dataset,
    output:
        "results/{analysis}/intermediate/splits.pkl",
    log:
        "results/{analysis}/logs/folds.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        study=settings("cv", "seed"),
        code=script_code("folds"),
    script:
        "../../scripts/folds.py"


rule zscore:
    input:
        dataset=rules.load.output.dataset,
        splits=rules.folds.output[0],
    output:
        "results/{analysis}/intermediate/folds.pkl",
    log:
        "results/{analysis}/logs/zscore.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(0.2, lambda w: analysis(w).n_splits),
    params:
        code=script_code("zscore"),
    script:
        "../../scripts/zscore.py"


rule select:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output[0],
    output:
        "results/{analysis}/intermediate/select/{batch}/{block}.pkl",
    log:
        "results/{analysis}/logs/select/{batch}/{block}.log",
    priority: lambda w: 0.5 * any(map(is_costly, batch_selectors(w)))  # so that no long job starts last
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(3, lambda w: block_size(w) * len(batch_selectors(w))),
    params:
        selectors=batch_selectors,
        study=settings("gene_counts", "seed"),
        code=script_code("select_genes"),
        methods_code=lambda w: methods_code(batch_selectors(w), SELECTORS),
    script:
        "../../scripts/select_genes.py"


rule extract:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output[0],
        selections=batch_selections,
    output:
        "results/{analysis}/intermediate/extract/{batch}/{block}.pkl",
    log:
        "results/{analysis}/logs/extract/{batch}/{block}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(0.3, block_size),
    params:
        extractors=lambda w: fitted_extractors(study(w)),
        code=script_code("extract"),
        methods_code=lambda w: methods_code(study(w)["extractors"], EXTRACTORS),
    script:
        "../../scripts/extract.py"


rule classify:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output[0],
        selections=batch_selections,
        components=lambda w: rules.extract.output if fitted_extractors(study(w)) else [],
    output:
        "results/{analysis}/intermediate/classify/{batch}/{block}.pkl",
    log:
        "results/{analysis}/logs/classify/{batch}/{block}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(1, lambda w: block_size(w) * len(study(w)["classifiers"])),
    params:
        study=settings("extractors", "classifiers", "seed"),
        code=script_code("classify"),
        methods_code=lambda w: methods_code(study(w)["classifiers"], CLASSIFIERS),
    script:
        "../../scripts/classify.py"


rule aggregate:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output[0],
        selections=from_all_batches("select"),
        scores=from_all_batches("classify"),
    output:
        outcome="results/{analysis}/intermediate/outcome.pkl",
        performance=report("results/{analysis}/performance.tsv", category="{analysis}", subcategory="Tables"),
        stability=report("results/{analysis}/stability.tsv", category="{analysis}", subcategory="Tables"),
        rankings="results/{analysis}/rankings.tsv",
    log:
        "results/{analysis}/logs/aggregate.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        selectors=lambda w: [step["name"] for step in study(w)["selectors"]],
        subset=lambda w: largest_panel(study(w)),
        code=script_code("aggregate"),
    script:
        "../../scripts/aggregate.py"
