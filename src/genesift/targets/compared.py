"""What any record of tested samples can say of their outcomes."""

from functools import cached_property

from genesift.arrays import Ints
from genesift.targets.classes import Classes, as_classes
from genesift.targets.target import Target
from genesift.targets.weighting import Weighting


class Compared:
    """For a class that has these three fields."""

    target: Target
    strata: Ints | None
    cohorts: Ints | None

    @property
    def classes(self) -> Classes:
        return as_classes(self.target)

    @cached_property
    def compared(self) -> Target:
        """The target, within the strata."""
        return self.target.within(self.strata, self.cohorts)

    @property
    def weighting(self) -> Weighting:
        return self.compared.weighting
