from genesift.data.dataset import Dataset
from genesift.signature.model import Model
from genesift.signature.validation import validate, validation_summary
from genesift.study.jobs import logged, store
from genesift.tsv import write_tsv

with logged(snakemake.log[0]):
    model, training = Model.load(snakemake.input.model), Dataset.load(snakemake.input.dataset)
    table = validate(model, training, snakemake.params.entry)
    write_tsv(table, snakemake.output.table)
    store(validation_summary(table), snakemake.output.summary)
