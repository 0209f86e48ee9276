"""An SVM with one Gaussian kernel, or with DKBCGS's mixture of two."""

from functools import partial

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.svm import SVC

from genesift.arrays import Floats
from genesift.checks import require
from genesift.classifiers.base import BorrowedClassifier

_VALUES_PER_BLOCK = 100_000


class RBFSVM(BorrowedClassifier):
    """scikit-learn's SVC, with one Gaussian kernel or a mixture of two.

    `predict_proba` reads twice the score as log odds. It agrees with `predict`, but is not calibrated.

    Parameters
    ----------
    C : float, default=1.0
        The SVM's cost of slack. A larger one fits the training samples more closely.
    kernel : "rbf" or "double_rbf", default="rbf"
        The second is `c * rbf(gamma) + (1 - c) * rbf(gamma2)`.
    gamma : float or None, default=None
        The kernel's sharpness. None means 1 / (genes x variance), as in SVC.
    gamma2 : float or None, default=None
        The second kernel's sharpness. None means a tenth of `gamma`.
    c : float, default=0.5
        The first kernel's share.
    class_weight : None, "balanced" or dict, default=None
        A weight for each class, by its label. "balanced" makes every class count alike.

    Attributes
    ----------
    model_ : SVC
        The fitted scikit-learn model.

    References
    ----------
    - Cristianini and Shawe-Taylor (2000). An Introduction to Support Vector Machines. Cambridge University
      Press.
    - Liu et al. (2018). Feature selection of gene expression data for cancer classification using double
      RBF-kernels. BMC Bioinformatics 19, 396.
    """

    _log_odds_per_score = 2.0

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
    kernel = euclidean_distances(A, B, squared=True)
    for rows in np.array_split(kernel, kernel.size // _VALUES_PER_BLOCK + 1):
        rows[:] = c * np.exp(-gamma1 * rows) + (1 - c) * np.exp(-gamma2 * rows)
    return kernel
