"""The graph that joins highly correlated genes, built a tile at a time.

Each gene is split into its part in a few leading directions and a remainder. A short single-precision
product then bounds every correlation from both sides, and only the pairs that it leaves open are computed
in full. The choice of directions affects the time, never the graph.
"""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.correlated_pairs import mark_pairs
from genesift.kernels.gather import centred_genes
from genesift.kernels.gene_graph import Graph

_TILE_ROWS, _TILE_COLUMNS = 256, 512
_ROUNDING = 1e-12  # a correlation that equals the threshold, as a copy's equals 1, reaches it


def correlation_graph(X: Floats, threshold: float) -> Graph:
    """Joins the columns whose Pearson correlation is at least `threshold`. None may be constant."""
    n_genes = X.shape[1]
    units = centred_genes(X, np.arange(n_genes))
    units /= np.sqrt(np.einsum("ij,ij->i", units, units))[:, None]
    sketches = _sketch(units, threshold)
    remainders = sketches[:, -1].astype(float)
    doubt = (sketches.shape[1] + 8) * 2.0**-22

    lengths, words, masks = [np.zeros(1, dtype=np.int64)], [], []
    for row in range(0, n_genes, _TILE_ROWS):
        rows = sketches[row : row + _TILE_ROWS]
        strip = np.zeros((len(rows), n_genes // 64 + 1), dtype=np.int64)
        for column in range(row, n_genes, _TILE_COLUMNS):
            bounds = rows @ sketches[column : column + _TILE_COLUMNS].T
            mark_pairs(bounds, row, column, remainders, units, threshold - _ROUNDING, doubt, strip)
        genes, used = np.divmod(np.flatnonzero(strip != 0), strip.shape[1])
        lengths.append(np.bincount(genes, minlength=len(rows)))
        words.append(used.astype(np.int32))
        masks.append(strip[genes, used])
    return Graph(np.concatenate(lengths).cumsum(), np.concatenate(words), np.concatenate(masks))


def _sketch(units: Floats, threshold: float) -> Floats:
    """Each gene's coordinates in the leading directions, then the length of its remainder."""
    n_genes, n_samples = units.shape
    # Unrelated genes are ruled out once the directions hold well over 1 - threshold of their variance.
    n_directions = min(int(1.3 * (1 - threshold) * n_samples + 1.5 * np.sqrt(n_samples)), n_samples, n_genes)
    if n_genes < 10 * n_directions:  # finding them would take longer than using every sample as one
        return np.hstack([units, np.zeros((n_genes, 1))], dtype=np.float32)
    some = units[:: n_genes // (8 * n_directions)]
    directions = np.linalg.qr(some.T @ (some @ some[:: len(some) // n_directions][:n_directions].T)).Q
    coordinates = units @ directions
    remainders = np.sqrt(np.maximum(1 - np.einsum("ij,ij->i", coordinates, coordinates), 0))
    return np.column_stack([coordinates.astype(np.float32), remainders.astype(np.float32)])
