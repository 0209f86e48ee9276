"""Whether the batch gives the class away."""

import numpy as np

from genesift.arrays import Ints
from genesift.data import names
from genesift.data.audit.labels import comparable
from genesift.data.catalog.entries import Entry
from genesift.data.findings import Finding, note, warning
from genesift.data.read.sheet import Sheet

_MARGIN = 0.05  # of balanced accuracy above chance
_SHUFFLES = 200


def check_batch(sheet: Sheet, y: Ints, entry: Entry, findings: list[Finding]) -> None:
    """Without `batch`, a column of that name is checked."""
    column = entry.get("batch", next(filter(names.BATCH.fullmatch, sheet.names), None))
    if column is None:
        return
    _, batches = np.unique(
        [comparable(cell) for cell in sheet.column(str(column), "batch")], return_inverse=True
    )
    accuracy, chance = batch_accuracy(batches, y), 1 / (y.max() + 1)
    # Many small batches fit any labels well, so the same figure on shuffled labels is the yardstick.
    rng = np.random.default_rng(0)
    by_luck = np.quantile([batch_accuracy(batches, rng.permutation(y)) for _ in range(_SHUFFLES)], 0.95)
    found = f"'{column}' alone gives a balanced accuracy of {accuracy:.2f}, where chance is {chance:.2f}"
    is_total = accuracy == 1 and np.bincount(batches).min() > 1
    if is_total or accuracy > max(by_luck, chance + _MARGIN):
        if names.folded(entry.get("group")) == names.folded(column):
            advice = "Whole batches are held out, as `group` asks."
        else:
            advice = f"Genes may reflect it: set `group: {column}` to hold out whole batches."
        findings.append(warning("batch", f"Batch is confounded with class: {found}. {advice}"))
    else:
        findings.append(
            note(
                "batch",
                f"No sign that batch is confounded with class: {found} and luck reaches {by_luck:.2f}.",
            )
        )


def batch_accuracy(batches: Ints, y: Ints) -> float:
    """The balanced accuracy of the best rule that sees only a sample's batch."""
    counts = np.zeros((batches.max() + 1, y.max() + 1))
    np.add.at(counts, (batches, y), 1)
    return round(float((counts / counts.sum(axis=0)).max(axis=1).sum() / counts.shape[1]), 12)
