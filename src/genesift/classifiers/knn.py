"""Nearest neighbours."""

from sklearn.neighbors import KNeighborsClassifier

from genesift.arrays import Floats
from genesift.classifiers.base import BorrowedClassifier


class KNN(BorrowedClassifier):
    """A vote among the `n_neighbors` nearest training samples, or all of them if there are fewer."""

    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def _build(self, X: Floats) -> KNeighborsClassifier:
        return KNeighborsClassifier(min(self.n_neighbors, len(X)), algorithm="brute")
