"""The shapes of ships, and the poses in which each can lie on a square grid."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from referee.errors import Unreadable
from referee.grid import Heading

Pose: TypeAlias = tuple[tuple[int, int], ...]
"""The columns and rows of a ship's cells, counted from the top left of the box around it."""

STRAIGHT = Heading.E, Heading.S
"""The ways in which a line lies across or down."""

EVERY_WAY = *STRAIGHT, Heading.SE, Heading.NE
"""Those, and the two diagonals."""

_LONGEST_SIDE = 100


def pose_of(cells: Iterable[tuple[int, int]]) -> Pose:
    """The pose of a ship on these cells."""
    listed = sorted(cells)
    left, top = listed[0][0], min(row for _, row in listed)
    return tuple((column - left, row - top) for column, row in listed)


def extent(pose: Pose) -> tuple[int, int]:
    """How many columns and rows it takes."""
    return pose[-1][0] + 1, max(row for _, row in pose) + 1


def hangs_together(pose: Pose) -> bool:
    reached, others = [pose[0]], set(pose[1:])
    for column, row in reached:
        near = others & {(column + way.across, row + way.down) for way in Heading}
        reached += near
        others -= near
    return not others


def lines(size: int, ways: Iterable[Heading]) -> tuple[Pose, ...]:
    if size == 1:
        return (((0, 0),),)
    return tuple(pose_of((way.across * n, way.down * n) for n in range(size)) for way in ways)


def turnings(shape: str) -> tuple[Pose, ...]:
    """The different poses of a drawing, turned by right angles and mirrored."""
    cells, found = _drawn(shape), []
    for _ in range(4):
        found += [pose_of(cells), pose_of((-column, row) for column, row in cells)]
        cells = [(-row, column) for column, row in cells]
    return tuple(dict.fromkeys(found))


def _drawn(shape: str) -> list[tuple[int, int]]:
    rows = enumerate(shape.split("/"))
    return [(x, y) for y, marks in rows for x, mark in enumerate(marks) if mark == "X"]


def read_shape(kind: str, drawing: str) -> tuple[int, str | None]:
    """The size and the tidied drawing of `XXX/.X.`. A straight line needs only its size."""
    shape = re.sub(r"\s", "", drawing).upper().replace("…", "...")
    if shape.strip("X./") or "X" not in shape:
        problem = (
            "{got:quoted} is no shape for {ship:quoted}: draw its cells with X and water with a "
            "full stop, with / between rows, as in 'XXX/.X.'"
        )
        raise Unreadable(problem, code="bad-shape", ship=kind, got=drawing)
    pose = pose_of(_drawn(shape))
    (width, height), cells = extent(pose), set(pose)
    if max(width, height) > _LONGEST_SIDE:
        problem = "the shape of {ship:quoted} is past the limit of {most} by {most}"
        raise Unreadable(problem, code="shape-size", ship=kind, most=_LONGEST_SIDE)
    if len(pose) == width * height == max(width, height):
        return len(pose), None
    rows = ("".join("X" if (x, y) in cells else "." for x in range(width)) for y in range(height))
    return len(pose), "/".join(rows)
