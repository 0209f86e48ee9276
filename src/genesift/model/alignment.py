"""Lines a file's genes up with a model's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from genesift.arrays import Floats


def aligned(values: Floats, genes: Sequence[str], wanted: Sequence[str]) -> Floats:
    """The columns of the `wanted` genes, in that order; NaN for any that `genes` lacks."""
    columns = pd.Index(genes).get_indexer(wanted)
    picked = np.asarray(values, dtype=float).take(columns, axis=1)
    picked[:, columns < 0] = np.nan
    return picked
