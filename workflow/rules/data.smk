from genesift.data.catalog.entries import DOWNLOADS, published


# update() keeps a file that was supplied by hand, which Snakemake would delete if it is older than the script.
rule download:
    output:
        update(local("downloads/{file}")),
    log:
        "results/.logs/download/{file}.log",
    wildcard_constraints:
        file="|".join(map(re.escape, DOWNLOADS)),
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../../scripts/download.py"


rule load:
    input:
        lambda w: local(analysis(w).dataset_files),
    output:
        dataset=directory("results/{analysis}/intermediate/dataset"),
        audit=report("results/{analysis}/audit.tsv", category="{analysis}", subcategory="Tables"),
    log:
        "results/{analysis}/logs/load.log",
    priority: 1  # a fault in any data set should show before fitting starts
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory_mb,
        runtime=minutes(1),
    params:
        entry=lambda w: {key: value for key, value in analysis(w).dataset.items() if key != "validation"},
        n_folds=lambda w: study(w)["cv"]["folds"],
        catalog=lambda w: published(analysis(w).dataset),
        stamps=lambda w: file_stamps(analysis(w).dataset_files),
        code=script_code("load"),
    script:
        "../../scripts/load.py"
