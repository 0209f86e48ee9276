"""Small, stable gene panels from expression data, with accuracies that can be believed.

Estimators are imported on first use, so that a job pays only for what it runs.
"""

from typing import Any

from genesift.registry import ESTIMATORS

__version__ = "0.1.0"
__all__ = sorted(ESTIMATORS)


def __getattr__(name: str) -> Any:
    if name not in ESTIMATORS:
        raise AttributeError(f"module 'genesift' has no attribute {name!r}")
    return ESTIMATORS[name].load()


def __dir__() -> list[str]:
    return __all__
