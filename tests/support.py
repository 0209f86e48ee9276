"""Data that many tests use."""

from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(
    not (SHARED / "mirror").is_dir(), reason="the published data files are not in ../shared"
)


def planted(seed=0, n_samples=60, n_genes=300, n_classes=2, n_markers=6, effect=2.5):
    """Gaussian noise in which each of the first `n_markers` genes is raised in one class."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n_samples) % n_classes)
    X = rng.normal(size=(n_samples, n_genes))
    for gene in range(n_markers):
        X[y == gene % n_classes, gene] += effect
    return X, y


def z_scored(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)
