# A fold is a split with the statistics that z-score it, and never a copy of the matrix.
rule zscore:
    input:
        dataset=rules.load.output.dataset,
    output:
        folds="results/{analysis}/intermediate/folds.pkl",
    log:
        "results/{analysis}/logs/zscore.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(0.2, lambda w: analysis(w).n_splits),
    params:
        study=settings("zscore"),
        trigger=trigger("zscore"),
    script:
        "../../scripts/zscore.py"


rule select:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output.folds,
    output:
        "results/{analysis}/intermediate/select/{lineup}/{block}.pkl",
    log:
        "results/{analysis}/logs/select/{lineup}/{block}.log",
    priority: 1  # so that no long job starts last
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(3, lineup_passes),
    params:
        study=settings("select"),
        trigger=trigger("select"),
    script:
        "../../scripts/select_genes.py"


rule extract:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output.folds,
        selections=selections_in_block,
    output:
        "results/{analysis}/intermediate/extract/{lineup}/{block}.pkl",
    log:
        "results/{analysis}/logs/extract/{lineup}/{block}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(0.3, lineup_passes),
    params:
        study=settings("extract"),
        trigger=trigger("extract"),
    script:
        "../../scripts/extract.py"


rule classify:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output.folds,
        selections=selections_in_block,
        components=lambda w: rules.extract.output if fitted_extractors(analysis(w).study) else [],
    output:
        "results/{analysis}/intermediate/classify/{lineup}/{block}.pkl",
    log:
        "results/{analysis}/logs/classify/{lineup}/{block}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(2, lineup_passes),
    params:
        study=settings("classify"),
        trigger=trigger("classify"),
    script:
        "../../scripts/classify.py"


rule aggregate:
    input:
        dataset=rules.load.output.dataset,
        folds=rules.zscore.output.folds,
        selections=all_blocks("select"),
        scores=all_blocks("classify"),
    output:
        comparison="results/{analysis}/intermediate/comparison.pkl",
        performance=report("results/{analysis}/performance.tsv", category="{analysis}", subcategory="Tables"),
        stability=report("results/{analysis}/stability.tsv", category="{analysis}", subcategory="Tables"),
        rankings="results/{analysis}/rankings.tsv",
    log:
        "results/{analysis}/logs/aggregate.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        study=settings("aggregate"),
        trigger=trigger("aggregate"),
    script:
        "../../scripts/aggregate.py"
