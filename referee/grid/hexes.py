"""A grid of hexes."""

from typing import ClassVar

from referee.grid.board import Grid, Point
from referee.grid.cell import Cell
from referee.grid.heading import Heading


class HexGrid(Grid):
    """A `Grid` of flat-topped hexes, whose columns B, D, F and so on lie half a hex lower.

    Its six headings are all but E and W.
    """

    # One axis runs south-east, and the other south.
    _STEPS: ClassVar[dict[Heading, Point]] = {
        Heading.N: (0, -1),
        Heading.NE: (1, -1),
        Heading.SE: (1, 0),
        Heading.S: (0, 1),
        Heading.SW: (-1, 1),
        Heading.NW: (-1, 0),
    }
    headings = sides = tuple(_STEPS)

    def _point(self, cell: Cell) -> Point:
        column, row = cell
        return column, row - (column - 1) // 2

    def _at(self, x: int, y: int) -> Cell:
        return self.cell(x, y + (x - 1) // 2)

    def _length(self, across: int, down: int) -> int:
        return max(abs(across), abs(down), abs(across + down))

    def _nearest(self, x: int, y: int, parts: int) -> Cell:
        def farness(corner: Point) -> tuple[int, int]:
            across, down = corner[0] * parts - x, corner[1] * parts - y
            squared, southward = across**2 + across * down + down**2, across + 2 * down
            return squared, -southward

        corners = [(x // parts + east, y // parts + south) for east in (1, 0) for south in (1, 0)]
        return self._at(*min(corners, key=farness))
