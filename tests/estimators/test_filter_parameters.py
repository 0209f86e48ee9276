import numpy as np
import pytest

import genesift
from tests.support import planted


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [
        ("TTest", "n_features_to_select", 0),
        ("TTest", "n_features_to_select", 2.5),
        ("REDISC", "delta", 1.1),
        ("RELIC", "delta", -0.1),
        ("KBCGS", "gamma", 0),
        ("DKBCGS", "gamma2", np.inf),
        ("DKBCGS", "c", 2),
        ("KLDivergence", "variance_floor", 0),
        ("ReliefF", "n_neighbors", 0),
        ("ModeratedLDA", "ridge", 0),
        ("ModeratedLDA", "moderation", np.nan),
        ("ModeratedLDA", "shortlist", 0.5),
        ("ShrinkageLDA", "ridge", -1),
    ],
)
def test_a_parameter_out_of_range_is_named(name, parameter, value):
    with pytest.raises(ValueError, match=f"{name}'s {parameter} must be"):
        getattr(genesift, name)(**{parameter: value}).fit(*planted())


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_the_quick_check_of_clean_arrays_lets_no_bad_value_through(value):
    X, y = planted()
    X[-1, -1] = value
    with pytest.raises(ValueError, match=r"NaN|infinity"):
        genesift.TTest().fit(X, y)
