"""Puts a study's result together again from the files that its jobs left."""

from typing import Any

from genesift.data.dataset import Dataset
from genesift.study.result import StudyResult
from genesift.workflow.jobs import restore


def restore_result(inputs: Any, study: Any) -> StudyResult:
    parts = (inputs.findings, inputs.comparison, inputs.conclusion, inputs.enrichment)
    return StudyResult(study, Dataset.load(inputs.dataset), *map(restore, parts))
