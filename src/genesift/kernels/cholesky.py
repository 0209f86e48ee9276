"""Positive definite systems, by their factor U with U'U = system, which takes the upper triangle's place.

A system that cannot be factorised gets NaN in its factor and its solutions, and the caller softens it or gives up.
"""

import numpy as np

from genesift.arrays import Floats
from genesift.kernels.blas import LEFT, LOWER, PLAIN, RIGHT, TRANSPOSED, dgemm, dpotrf, dsyrk, dtrsm, dtrsv
from genesift.kernels.inner import inner

LARGEST_BY_HAND = 16  # up to here, calling BLAS costs more than the arithmetic
_LARGEST_IN_PANELS = 600  # and up to here, LAPACK spends most of its time on copying
_PANEL = 20  # rows; a multiple of four


@inner(fastmath={"contract"})
def solve_positive(system: Floats, size: int, sides: Floats) -> None:
    """Replace each row of `sides` by its solution. Reads the upper triangle of `system`, and spoils it."""
    if size <= LARGEST_BY_HAND:
        _solve_by_hand(system, size, sides)
        return
    extend_factor(system, 0, size)
    substitute_forward(system, size, sides)
    for side in range(len(sides)):
        substitute_back(system, size, sides[side])


@inner(fastmath={"contract"})
def extend_factor(system: Floats, done: int, size: int) -> None:
    """Factorise the first `size` rows and columns, of which the first `done` already hold their factor."""
    width, n_new = system.shape[1], size - done
    if n_new == 0:
        return
    border, corner = system[0, done:], system[done, done:]
    if done:
        dtrsm((RIGHT, LOWER, TRANSPOSED, PLAIN, n_new, done, 1.0, system, width, border, width))
        dsyrk((LOWER, PLAIN, n_new, done, -1.0, border, width, 1.0, corner, width))
    if n_new > _LARGEST_IN_PANELS:
        failure = np.empty(1, dtype=np.int32)
        dpotrf((LOWER, n_new, corner, width, failure))
        if failure[0]:  # LAPACK stops halfway, and leaves numbers that look like a factor
            system[size - 1, size - 1] = np.nan
    else:
        _factorise_in_panels(system, done, size)


@inner()
def substitute_forward(factor: Floats, size: int, sides: Floats) -> None:
    """Solve with U' for each row of `sides`, in place."""
    width = factor.shape[1]
    if len(sides) > 3:  # enough to pay for the copy that this makes of the factor
        dtrsm((LEFT, LOWER, PLAIN, PLAIN, size, len(sides), 1.0, factor, width, sides, sides.shape[1]))
    else:
        for side in range(len(sides)):
            dtrsv((LOWER, PLAIN, PLAIN, size, factor, width, sides[side], 1))


@inner()
def substitute_back(factor: Floats, size: int, side: Floats) -> None:
    """Solve with U, in place."""
    dtrsv((LOWER, TRANSPOSED, PLAIN, size, factor, factor.shape[1], side, 1))


@inner()
def _factorise_in_panels(system: Floats, start: int, end: int) -> None:
    """A panel of rows takes in all the rows above it at once, and is then finished four rows at a time."""
    for top in range(start, end, _PANEL):
        bottom = min(top + _PANEL, end)
        _subtract_rows(system, start, top, bottom, end)
        for row in range(top, bottom, 4):
            _subtract_rows(system, top, row, min(row + 4, end), end)
            if row + 4 <= end:
                _finish_four_rows(system, row, end)
            else:
                _finish_corner(system, row, end)


@inner()
def _subtract_rows(system: Floats, first: int, top: int, bottom: int, end: int) -> None:
    """Take the finished rows `first:top` out of the rows `top:bottom`."""
    if first < top:
        above, rows, width = system[first, top:], system[top, top:], system.shape[1]
        n_columns, n_rows, depth = end - top, bottom - top, top - first
        dgemm(
            (PLAIN, TRANSPOSED, n_columns, n_rows, depth, -1.0, above, width, above, width, 1.0, rows, width)
        )


@inner(fastmath={"contract"})
def _finish_four_rows(system: Floats, top: int, end: int) -> None:
    """In one pass over the rows a to d. `ab` is the factor's entry in a and b, and `aa` is 1 over a's own."""
    a, b, c, d = (
        system[top, top:end],
        system[top + 1, top:end],
        system[top + 2, top:end],
        system[top + 3, top:end],
    )
    aa = 1 / np.sqrt(a[0])
    ab, ac, ad = a[1] * aa, a[2] * aa, a[3] * aa
    bb = 1 / np.sqrt(b[1] - ab * ab)
    bc, bd = (b[2] - ab * ac) * bb, (b[3] - ab * ad) * bb
    cc = 1 / np.sqrt(c[2] - ac * ac - bc * bc)
    cd = (c[3] - ac * ad - bc * bd) * cc
    dd = 1 / np.sqrt(d[3] - ad * ad - bd * bd - cd * cd)
    b[0] = c[0] = c[1] = d[0] = d[1] = d[2] = 0.0  # below the diagonal lies whatever was in memory
    for j in range(len(a)):
        a[j] = first = a[j] * aa
        b[j] = second = (b[j] - ab * first) * bb
        c[j] = third = (c[j] - ac * first - bc * second) * cc
        d[j] = (d[j] - ad * first - bd * second - cd * third) * dd


@inner()
def _finish_corner(system: Floats, top: int, end: int) -> None:
    for row in range(top, end):
        for j in range(row, end):
            value = system[row, j]
            for k in range(top, row):
                value -= system[k, row] * system[k, j]
            system[row, j] = np.sqrt(value) if j == row else value / system[row, row]


@inner(fastmath={"contract"})
def _solve_by_hand(system: Floats, size: int, sides: Floats) -> None:
    one, end = np.uint64(1), np.uint64(size)  # unsigned indices need no check for wrapping around
    for j in range(end):  # L D L', with L below the diagonal and 1 / D on it
        for i in range(j, end):
            value = system[j, i]
            for k in range(j):
                value -= system[j, k] * system[k, i]
            system[j, i] = value
        system[j, j] = inverse = 1 / system[j, j]
        for i in range(j + one, end):
            system[i, j] = system[j, i] * inverse
    for side in range(len(sides)):
        for j in range(end):
            value = sides[side, j]
            for k in range(j):
                value -= system[j, k] * sides[side, k]
            sides[side, j] = value
        for done in range(end):
            row = end - one - done
            value = sides[side, row]
            for k in range(row + one, end):
                value -= system[row, k] * sides[side, k]
            sides[side, row] = value * system[row, row]
