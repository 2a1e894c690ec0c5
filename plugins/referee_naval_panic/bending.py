"""Where a move can end when it may turn at every step.

A ship never goes back, so it could enter a square twice only by reversing within a row. A path is
therefore legal just when each sideways run keeps one direction, and the search needs to know no
more of its past than the last step: ahead, west or east. All squares are searched at once.
"""

from functools import lru_cache

from attrs import frozen

from referee.grid import Cell, CellSet
from referee_naval_panic.board import AHEAD, GRID, SIDES, row_at

_WIDTH, _ALL = GRID.width, GRID.everywhere.bits
_NOT_WEST_EDGE = GRID.set_of(cell for cell in GRID.cells if cell.column > 1).bits
_NOT_EAST_EDGE = GRID.set_of(cell for cell in GRID.cells if cell.column < _WIDTH).bits
_FAR_ROW = {side: GRID.set_of(row_at(side, GRID.height)).bits for side in SIDES}


@frozen
class Reach:
    """The squares that the last step can enter, and each step that can be the one into port."""

    squares: CellSet
    into_port: tuple[int, ...]


def reach(side: str, start: Cell, count: int, obstacles: CellSet) -> Reach:
    """Where `count` steps lead, of which none but the last enters one of the obstacles."""
    return search(side, start, count, obstacles.bits)


# Listing a ship's moves asks the same thing once for each of them.
@lru_cache(maxsize=64)
def search(side: str, start: Cell, count: int, obstacles: int) -> Reach:
    clear, far_row, southward = _ALL & ~obstacles, _FAR_ROW[side], AHEAD[side].down > 0
    ahead, west, east = GRID.set_of((start,)).bits, 0, 0
    entered, into_port = 0, []
    for step in range(1, count + 1):
        here = ahead | west | east
        if here & far_row:
            into_port.append(step)
        west = ((ahead | west) & _NOT_WEST_EDGE) >> 1
        east = ((ahead | east) & _NOT_EAST_EDGE) << 1
        fan = here | (here & _NOT_WEST_EDGE) >> 1 | (here & _NOT_EAST_EDGE) << 1
        ahead = (fan << _WIDTH) & _ALL if southward else fan >> _WIDTH
        entered = ahead | west | east
        ahead, west, east = ahead & clear, west & clear, east & clear
    return Reach(CellSet(GRID, entered), tuple(into_port))
