from pathlib import Path

from genesift.workflow.jobs import job

with job(snakemake.log[0]):
    from genesift.papers.page import all_claims, papers_report
    from genesift.study.ownership import saving
    from genesift.tsv import write_tsv

    folders = {Path(path).parent.name: Path(path).parent for path in snakemake.input.claims}
    claims = all_claims(folders)
    page = papers_report(folders, claims, snakemake.params.is_reduced)
    with saving(Path(snakemake.output.page).parent) as staging:
        write_tsv(claims, staging / "claims.tsv")
        (staging / "report.html").write_text(page, encoding="utf-8")
