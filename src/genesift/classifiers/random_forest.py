"""Random forest."""

from sklearn.ensemble import RandomForestClassifier

from genesift.arrays import Floats
from genesift.classifiers.base import BorrowedClassifier


class RandomForest(BorrowedClassifier):
    """scikit-learn's random forest."""

    def __init__(
        self,
        n_estimators: int = 100,
        max_features: str | float = "sqrt",
        max_depth: int | None = None,
        class_weight: str | dict | None = None,
        random_state: int | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.max_depth = max_depth
        self.class_weight = class_weight
        self.random_state = random_state

    def _build(self, X: Floats) -> RandomForestClassifier:
        return RandomForestClassifier(**self.get_params())
