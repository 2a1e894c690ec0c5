"""Where a move can end when it may turn at every step.

A ship never goes back, so it could enter a square twice only by reversing within a row. A path is
therefore legal just when each sideways run keeps one direction, and the search needs to know no
more of its past than the last step: ahead, west or east. All squares are searched at once.
"""

from typing import NamedTuple

from referee.grid import Cell, CellSet, Heading
from referee_naval_panic.board import FAR_ROW, FORWARD, GRID, OPEN_SEA, rows_to_port


class Reach(NamedTuple):
    """The squares that the last step can enter, and each step that can be the one into port."""

    squares: CellSet
    into_port: list[int]


def reach(side: str, start: Cell, count: int, obstacles: CellSet) -> Reach:
    """Where `count` steps lead, of which none but the last enters one of the obstacles."""
    may_go_west = may_go_east = GRID.set_of([start])
    west = east = OPEN_SEA
    into_port, rows = [], rows_to_port(side, start)
    for step in range(1, count + 1):
        here = may_go_west | may_go_east
        if step >= rows and not here.isdisjoint(FAR_ROW[side]):
            into_port.append(step)
        ahead = here.moved(*FORWARD[side])
        west, east = ahead | may_go_west.moved(Heading.W), ahead | may_go_east.moved(Heading.E)
        may_go_west, may_go_east = west - obstacles, east - obstacles
    return Reach(west | east, into_port)
