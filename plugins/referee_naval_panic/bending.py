"""Where a move can end when it may turn at every step.

A ship never goes back, so it could enter a square twice only by reversing within a row. A path is
therefore legal just when each sideways run keeps one direction, and the search needs to know no
more of its past than the last step: ahead, west or east. All squares are searched at once.
"""

from functools import lru_cache

from attrs import frozen

from referee.grid import Cell, CellSet, Heading
from referee_naval_panic.board import FORWARD, GRID, row_at


@frozen
class Reach:
    """The squares that the last step can enter, and each step that can be the one into port."""

    squares: CellSet
    into_port: tuple[int, ...]


# Listing a ship's moves asks the same thing once for each of them.
@lru_cache(maxsize=64)
def reach(side: str, start: Cell, count: int, obstacles: CellSet) -> Reach:
    """Where `count` steps lead, of which none but the last enters one of the obstacles."""
    far_row, ahead = GRID.set_of(row_at(side, GRID.height)), GRID.set_of([start])
    west = east = entered = GRID.set_of()
    into_port = []
    for step in range(1, count + 1):
        here = ahead | west | east
        if here & far_row:
            into_port.append(step)
        west, east = (ahead | west).moved(Heading.W), (ahead | east).moved(Heading.E)
        ahead = here.moved(*FORWARD[side])
        entered = ahead | west | east
        ahead, west, east = ahead - obstacles, west - obstacles, east - obstacles
    return Reach(entered, tuple(into_port))
