import json
from pathlib import Path

from genesift.data.dataset import Dataset
from genesift.model.model import Model
from genesift.signature.summary import summarise
from genesift.workflow.jobs import logged, restore

with logged(snakemake.log[0]):
    output = Path(snakemake.output[0])
    validation = restore(snakemake.input.validation[0]) if snakemake.input.validation else None
    if validation is None:  # an earlier config may have asked for it
        output.with_name("validation.tsv").unlink(missing_ok=True)
    summary = summarise(
        Dataset.load(snakemake.input.dataset),
        Model.load(snakemake.input.model),
        restore(snakemake.input.choice),
        [score for path in snakemake.input.permutations for score in restore(path)],
        validation,
    )
    output.write_text(json.dumps(summary, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
