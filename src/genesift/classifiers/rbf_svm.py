"""An SVM with one Gaussian kernel, or with DKBCGS's mixture of two."""

from functools import partial

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.svm import SVC

from genesift.arrays import Floats
from genesift.checks import require
from genesift.classifiers.base import BorrowedClassifier


class RBFSVM(BorrowedClassifier):
    """scikit-learn's SVC. `kernel="double_rbf"` is `c * rbf(gamma) + (1 - c) * rbf(gamma2)`.

    `gamma` defaults to 1 / (genes x variance), as in SVC, and `gamma2` to a tenth of `gamma`.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        gamma: float | None = None,
        gamma2: float | None = None,
        c: float = 0.5,
        class_weight: str | dict | None = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.gamma2 = gamma2
        self.c = c
        self.class_weight = class_weight

    def _build(self, X: Floats) -> SVC:
        require(self.kernel in ("rbf", "double_rbf"), self, "kernel", "'rbf' or 'double_rbf'")
        require(0 <= self.c <= 1, self, "c", "between 0 and 1")
        gamma = self.gamma or 1 / (X.shape[1] * float(X.var()) or 1)
        share = 1.0 if self.kernel == "rbf" else self.c
        # As a callable, the kernel runs on BLAS, which is far faster than libsvm's loop on many genes.
        kernel = partial(double_rbf, gamma1=gamma, gamma2=self.gamma2 or gamma / 10, c=share)
        return SVC(C=self.C, kernel=kernel, class_weight=self.class_weight)


def double_rbf(A: Floats, B: Floats, gamma1: float, gamma2: float, c: float) -> Floats:
    distances = euclidean_distances(A, B, squared=True)
    return c * np.exp(-gamma1 * distances) + (1 - c) * np.exp(-gamma2 * distances)
