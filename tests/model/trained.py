from functools import cache

import numpy as np

from tests.support import dataset_of, default_study, on_scale, planted, result_of

GENES = np.array([f"G{column}" for column in range(300)])


@cache
def trained(scale, normalise="panel"):
    """A model, and 60 new samples with their classes' names."""
    X, y = planted(n_samples=120, n_markers=8)
    values = on_scale(X, scale)
    model = result_of(dataset_of(values[:60], y[:60], scale), default_study(normalise=normalise)).model
    return model, values[60:], np.array(model.classes)[y[60:]]
