"""Random problems on which a selector is held against a slow, obvious version."""

import numpy as np
from hypothesis import strategies as st


@st.composite
def problems(draw, max_classes=4, max_genes=25, tied=False):
    """Unequal classes of three or more, and correlated genes of unlike scales, none of them constant.

    `tied` makes the values small whole numbers.
    """
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    sizes = rng.integers(3, 45, size=draw(st.integers(2, max_classes)))
    n_genes = rng.integers(1, max_genes + 1)
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    X = rng.normal(size=(len(y), n_genes)) + rng.normal(size=(len(sizes), n_genes))[y]
    X += rng.normal(size=(len(y), 2)) @ rng.normal(size=(2, n_genes))
    if tied:
        return np.round(1.5 * (X - X.mean(axis=0)) / X.std(axis=0)) + 2, y
    return X * rng.lognormal(size=n_genes) + rng.normal(size=n_genes), y


def ranked(selector):
    """A fitted selector's genes, best first."""
    return np.argsort(selector.ranking_).tolist()
