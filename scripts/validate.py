from genesift.data.dataset import Dataset
from genesift.model.model import Model
from genesift.signature.external import validate, validation_summary
from genesift.tsv import write_tsv
from genesift.workflow.jobs import logged, store

with logged(snakemake.log[0]):
    model, training = Model.load(snakemake.input.model), Dataset.load(snakemake.input.dataset)
    table = validate(model, training, snakemake.params.entry)
    write_tsv(table, snakemake.output.table)
    store(validation_summary(table), snakemake.output.summary)
