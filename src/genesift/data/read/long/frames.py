"""Wide exports with several header rows, turned into the long tables that their producers also write."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile

from genesift.data.names import any_of
from genesift.data.read.long.producers import FRAMES, Frame
from genesift.data.read.long.table import WIDEST, named
from genesift.data.read.rows import Row

_CORNER = any_of(" ".join(frame.corner for frame in FRAMES))


def has_corner(row: Row) -> bool:
    return any(map(_CORNER.fullmatch, row))


def as_long(head: list[Row], rest: Iterable[Row]) -> Iterator[Row]:
    """The rows of the long table if `head` starts a frame, which uses `rest` up. Otherwise `head`."""
    for position, row in enumerate(head):
        if not has_corner(row[:WIDEST]):
            continue
        for frame, corner in ((own, cell) for own in FRAMES for cell in named(row[:WIDEST], own.corner)):
            at = row.index(corner)
            if any(named(above[at : at + 1], frame.above) for above in head[:position]):
                rows = [[*own[at : at + 1], *own[:at], *own[at + 1 :]] for own in chain(head, rest)]
                return _melted(frame, rows[: position + 1], rows[position + 1 :])
    return iter(head)


def _melted(frame: Frame, above: list[Row], below: list[Row]) -> Iterator[Row]:
    """A header, and a row for each value. `above` ends with the corner's row."""
    width, n_left = max(map(len, above)), len(frame.left)
    *above, corner = (row + [""] * (width - len(row)) for row in above)
    described = [row for row in above if row[0] and 2 * sum(map(bool, row[n_left:])) > width - n_left]
    names = next(row for row in above if named(row[:1], frame.above))
    ids = corner if n_left == 1 else names
    is_id = re.compile(r"\d" if ids is corner else ".").search  # an OlinkID has a number
    columns = [column for column in range(n_left, width) if is_id(ids[column])]
    # Olink has a column of plates, and one of warnings, for each panel. They share the rows above with its assays.
    extras = [column for column in range(n_left, width) if names[column] and not is_id(ids[column])]
    extra_names = list(dict.fromkeys(names[column] for column in extras))
    panels = next((row for row in described if row is not names), names)
    place = {(names[column], panels[column]): column for column in extras}
    described += [corner] if ids is corner else []

    yield [*frame.left, *(row[0] for row in described), *extra_names, frame.value]
    about = {column: [row[column] for row in described] for column in columns}
    beside = {
        column: [place.get((name, panels[column]), width) for name in extra_names] for column in columns
    }
    for row in takewhile(lambda row: not named(row[:1], frame.footer), below):
        row = row[:width] + [""] * (width + 1 - len(row[:width]))
        if not (any(row[:n_left]) and any(row[n_left:])):
            continue
        yield from (
            [*row[:n_left], *about[column], *(row[extra] for extra in beside[column]), row[column]]
            for column in columns
        )
