"""The ridge-penalised discriminant that moderated LDA ranks by and shrinkage LDA classifies with."""

import numpy as np

from genesift.arrays import Floats, Ints

_BLOCK = 4096  # genes whose residuals are held at once


def moderated_deviations(within_squares: Floats) -> Floats:
    """Each gene's within-class deviation plus the median one, up to a common factor. All are positive."""
    deviations = np.sqrt(within_squares)
    varying = np.sort(deviations[deviations > 0])
    n = len(varying)
    return deviations + ((varying[n // 2] + varying[(n - 1) // 2]) / 2 if n else 1.0)


def ridge_discriminants(X: Floats, y: Ints, means: Floats, scales: Floats, ridge: float) -> Floats:
    """A row of weights per class, for the genes divided by `scales`, against the mean of the class means.

    The pooled covariance gets `ridge` times its mean nonzero eigenvalue on its diagonal. The system is
    solved over genes or over samples, whichever are fewer.
    """
    n_samples, n_genes = X.shape
    freedom = max(n_samples - len(means), 1)
    contrasts = (means - means.mean(axis=0)) / scales

    def residuals(genes: slice) -> Floats:
        return (X[:, genes] - means[y, genes]) / scales[genes]

    def penalise(scatter: Floats) -> float:
        penalty = ridge * (scatter.trace() / min(freedom, n_genes) or 1.0)
        scatter.flat[:: len(scatter) + 1] += penalty
        return penalty

    if n_genes <= n_samples:
        block = residuals(slice(None))
        scatter = block.T @ block
        penalise(scatter)
        return freedom * np.linalg.solve(scatter, contrasts.T).T

    gram, projections = np.zeros((n_samples, n_samples)), np.zeros((n_samples, len(means)))
    for start in range(0, n_genes, _BLOCK):
        genes = slice(start, start + _BLOCK)
        block = residuals(genes)
        gram += block @ block.T
        projections += block @ contrasts[:, genes].T
    penalty = penalise(gram)
    duals = np.linalg.solve(gram, projections).T
    # The duals sum to zero within each class, so X can stand in for its residuals.
    return freedom / penalty * (contrasts - duals @ X / scales)
