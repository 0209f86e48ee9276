from genesift.data.dataset import Dataset
from genesift.signature.choice import Contest, choose
from genesift.signature.fitting import fit_model
from genesift.signature.tables import samples_table, signature_table
from genesift.tsv import write_tsv
from genesift.workflow.jobs import logged, restore, store

with logged(snakemake.log[0]):
    study = snakemake.params.study
    dataset, outcome = Dataset.load(snakemake.input.dataset), restore(snakemake.input.outcome)
    contest = Contest.of(outcome, study)
    choice = choose(contest, study["seed"])
    model = fit_model(dataset, outcome, choice, study)
    store(choice, snakemake.output.choice)
    model.save(snakemake.output.model)
    write_tsv(signature_table(dataset, outcome, choice.pipeline, model), snakemake.output.signature)
    write_tsv(samples_table(dataset, outcome, contest, choice.pipeline), snakemake.output.samples)
