"""What the report says of each validation cohort."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from genesift.report import tables
from genesift.report.table import Table
from genesift.signature.clinic import measures

if TYPE_CHECKING:
    from genesift.study.result import StudyResult


@dataclass(frozen=True)
class Validation:
    number: int  # as in its figures' names
    summary: dict[str, Any]
    measures: Table | None


def validations(result: "StudyResult") -> list[Validation]:
    found, classes = [], result.dataset.classes
    summaries = result.summary.get("validation", {}).get("cohorts", ())
    for number, (cohort, summary) in enumerate(zip(result.conclusion.validations, summaries, strict=True), 1):
        table = None
        if cohort.has_accuracy and (held_out := cohort.held_out):
            figures = measures(held_out, classes, result.model.prevalence) if len(classes) == 2 else {}
            figures |= {
                "auc": held_out.metrics["auc"],
                "recall": tables.independent_recalls(held_out, classes),
            }
            table = tables.measures(f"validation_{number}_measures", summary | figures, summary["adapted"])
        found.append(Validation(number, summary, table))
    return found
