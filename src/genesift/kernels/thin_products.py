"""Products of a single-precision matrix with a few columns, whose number is `padded`.

BLAS would spend most of its time on rearranging the matrix. These read it as it is, four rows at a time.

With `is_triangle`, only what lies above the diagonal is read, and the sources are the targets themselves. That
is substitution: it solves the system of the triangle with ones on its diagonal.
"""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.blas import subtract_from_column
from genesift.kernels.inner import inner
from genesift.kernels.lanes import WIDTH, less, load, store


@inner()
def subtract_product(matrix: Floats, is_triangle: bool, sources: Floats, targets: Floats) -> None:
    """`targets -= matrix @ sources`, from the last row up."""
    if targets.shape[1] == 1:
        subtract_from_column(matrix, False, is_triangle, sources, targets)
        return
    n_in_fours, end = len(matrix) // 4 * 4, np.uint64(matrix.shape[1])
    for at in range(0, targets.shape[1], WIDTH):
        for j in range(len(matrix) - 1, n_in_fours - 1, -1):
            a = load(targets, j, at)
            for k in range(np.uint64((j + 1) * is_triangle), end):
                a = less(a, matrix[j, k], load(sources, k, at))
            store(targets, j, at, a)
        for j in range(n_in_fours - 4, -1, -4):
            a, b = load(targets, j, at), load(targets, j + 1, at)
            c, d = load(targets, j + 2, at), load(targets, j + 3, at)
            for k in range(np.uint64((j + 4) * is_triangle), end):
                source = load(sources, k, at)
                a, b = less(a, matrix[j, k], source), less(b, matrix[j + 1, k], source)
                c, d = less(c, matrix[j + 2, k], source), less(d, matrix[j + 3, k], source)
            if is_triangle:
                c = less(c, matrix[j + 2, j + 3], d)
                b = less(less(b, matrix[j + 1, j + 3], d), matrix[j + 1, j + 2], c)
                a = less(less(less(a, matrix[j, j + 3], d), matrix[j, j + 2], c), matrix[j, j + 1], b)
            for offset, lanes in enumerate((a, b, c, d)):
                store(targets, j + offset, at, lanes)


@inner()
def subtract_turned_product(matrix: Floats, is_triangle: bool, sources: Floats, targets: Floats) -> None:
    """`targets -= matrix.T @ sources`, from the first row down."""
    if targets.shape[1] == 1:
        subtract_from_column(matrix, True, is_triangle, sources, targets)
        return
    n_in_fours, end = len(matrix) // 4 * 4, np.uint64(matrix.shape[1])
    for at in range(0, targets.shape[1], WIDTH):
        for j in range(0, n_in_fours, 4):
            a, b = load(sources, j, at), load(sources, j + 1, at)
            c, d = load(sources, j + 2, at), load(sources, j + 3, at)
            if is_triangle:
                b = less(b, matrix[j, j + 1], a)
                c = less(less(c, matrix[j, j + 2], a), matrix[j + 1, j + 2], b)
                d = less(less(less(d, matrix[j, j + 3], a), matrix[j + 1, j + 3], b), matrix[j + 2, j + 3], c)
                for offset, lanes in enumerate((a, b, c, d)):
                    store(targets, j + offset, at, lanes)
            for k in range(np.uint64((j + 4) * is_triangle), end):
                target = less(less(load(targets, k, at), matrix[j, k], a), matrix[j + 1, k], b)
                store(targets, k, at, less(less(target, matrix[j + 2, k], c), matrix[j + 3, k], d))
        for j in range(n_in_fours, len(matrix)):
            a = load(sources, j, at)
            for k in range(np.uint64((j + 1) * is_triangle), end):
                store(targets, k, at, less(load(targets, k, at), matrix[j, k], a))
