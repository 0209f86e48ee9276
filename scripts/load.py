from pathlib import Path

from genesift.workflow.jobs import job, logger, store

with job(snakemake.log[0]):
    from genesift.data.findings import findings_table
    from genesift.data.load import load_dataset
    from genesift.data.source import Source
    from genesift.study.ownership import claim_working_folders, saving
    from genesift.tsv import write_tsv

    audit = Path(snakemake.output.audit)
    claim_working_folders(audit.parent)
    dataset, findings = load_dataset(Source.of(snakemake.params.source), snakemake.params.n_folds)
    dataset.save(snakemake.output.dataset)
    store(findings, snakemake.output.findings)
    with saving(audit.parent) as staging:
        write_tsv(findings_table(findings), staging / audit.name)
    for finding in findings:
        if finding.level == "warning":
            logger.warning("%s: %s", dataset.name, finding.message)
