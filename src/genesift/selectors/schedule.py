"""How many genes, or clusters, are left at each step of an elimination."""

from math import ceil
from numbers import Real
from typing import Any

import numpy as np

from genesift.arrays import Ints
from genesift.checks import require


def require_step(estimator: Any, parameter: str) -> None:
    step = getattr(estimator, parameter)
    is_valid = isinstance(step, Real) and (
        0 < float(step) < 1 or (float(step) >= 1 and float(step).is_integer())
    )
    require(is_valid, estimator, parameter, "a share between 0 and 1, or a whole number of 1 or more")


def shrinking_sizes(first: int, last: int, step: float) -> Ints:
    """A whole `step` is a count. A fraction is a share of those remaining, rounded up.

    That rounding gives every cluster count, and SVM-RFE's gene counts, in Table 1 of Yousef et al. 2007.
    """
    if step >= 1:
        return np.append(np.arange(first, last, -int(step)), last)
    sizes = [first]
    while sizes[-1] > last:
        n_dropped = ceil(sizes[-1] * step * (1 - 1e-12))  # 0.07 * 100 lies just above 7
        sizes.append(max(sizes[-1] - n_dropped, last))
    return np.array(sizes)
