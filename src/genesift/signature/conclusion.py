"""What a study concludes. It is kept apart from the code that reaches it, which is slow to import."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from genesift.model.model import Model
from genesift.signature.estimate import Estimate
from genesift.signature.validation_cohort import ValidationCohort


@dataclass(frozen=True)
class Conclusion:
    estimate: Estimate
    model: Model
    validations: list[ValidationCohort]
    tables: dict[str, pd.DataFrame]  # by file name
    summary: dict[str, Any]
