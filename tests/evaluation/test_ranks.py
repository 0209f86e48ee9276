"""The ranks behind the AUC, Spearman's correlation and the concordance."""

import numpy as np
import pytest

from genesift.targets.ranks import n_below_and_tied


@pytest.mark.parametrize("shape", [(1,), (9,), (4, 1), (3, 5, 20)])
@pytest.mark.parametrize("decimals", [0, 9])
def test_ranks_are_those_of_comparing_every_pair(shape, decimals):
    values = np.random.default_rng(0).normal(size=shape).round(decimals)
    n_below, n_tied = n_below_and_tied(values)
    assert np.array_equal(n_below, (values[..., None] > values[..., None, :]).sum(axis=-1))
    assert np.array_equal(n_tied, (values[..., None] == values[..., None, :]).sum(axis=-1))
