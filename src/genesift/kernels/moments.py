"""Per-class means and spreads of every gene."""

import numpy as np

from genesift.arrays import Floats, Ints
from genesift.kernels.jit import kernel


@kernel()
def class_moments(X: Floats, y: Ints, n_classes: int) -> tuple[Floats, Floats]:
    """Each class's means and sums of squared deviations, both (classes, genes), in one pass.

    Values are shifted by the class's first sample. That keeps the sums accurate, and makes them
    exactly zero for a gene that is constant within the class.
    """
    n_samples, n_genes = X.shape
    means = np.zeros((n_classes, n_genes))
    squares = np.zeros((n_classes, n_genes))
    sizes = np.zeros(n_classes)
    first = np.zeros(n_classes, dtype=np.int64)
    for i in range(n_samples):
        k = y[i]
        if sizes[k] == 0:
            first[k] = i
        sizes[k] += 1
        row, origin, total, total_squares = X[i], X[first[k]], means[k], squares[k]
        for j in range(n_genes):
            shifted = row[j] - origin[j]
            total[j] += shifted
            total_squares[j] += shifted * shifted
    for k in range(n_classes):
        for j in range(n_genes):
            shift = means[k, j] / sizes[k]
            squares[k, j] = max(squares[k, j] - shift * means[k, j], 0.0)
            means[k, j] = X[first[k], j] + shift
    return means, squares
