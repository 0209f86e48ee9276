"""The stage that goes from the comparison to one answer."""

from collections.abc import Sequence

from genesift.data.catalog.entries import Entry
from genesift.data.dataset import Dataset
from genesift.evaluation.outcome import Outcome
from genesift.settings import Study
from genesift.signature.choice import Contest, choose
from genesift.signature.conclusion import Conclusion
from genesift.signature.external import validate, validation_summary
from genesift.signature.fitting import fit_model
from genesift.signature.summary import summarise
from genesift.signature.tables import samples_table, signature_table


def conclude(
    dataset: Dataset, outcome: Outcome, entry: Entry, study: Study, permuted_scores: Sequence[float] = ()
) -> Conclusion:
    contest = Contest.of(outcome, study)
    choice = choose(contest, study["seed"])
    model = fit_model(dataset, outcome, choice)
    tables = {
        "signature": signature_table(dataset, outcome, choice.pipeline, model),
        "samples": samples_table(dataset, outcome, contest, choice.pipeline),
    }
    validation = None
    if "validation" in entry:
        tables["validation"] = validate(model, dataset, entry)
        validation = validation_summary(tables["validation"])
    return Conclusion(choice, model, tables, summarise(dataset, model, choice, permuted_scores, validation))
