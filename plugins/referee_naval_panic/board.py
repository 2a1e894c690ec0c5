"""The board, and the way in which each side crosses it."""

from typing import Final, Literal, TypeAlias

from referee.grid import Cell, Grid, Heading

ENTENTE, CENTRAL = SIDES = ("entente", "central")
ENEMY = {ENTENTE: CENTRAL, CENTRAL: ENTENTE}

GRID = Grid(15, 20)
OPEN_SEA = GRID.set_of()
AHEAD = {ENTENTE: Heading.S, CENTRAL: Heading.N}
FORWARD = {side: tuple(AHEAD[side].turned(points) for points in (0, -1, 1)) for side in SIDES}
FAR_ROW = {ENTENTE: GRID.set_of(GRID.row(GRID.height)), CENTRAL: GRID.set_of(GRID.row(1))}

OFF: Final = "off"
Destination: TypeAlias = Cell | Literal["off"]


def depth(side: str, row: int) -> int:
    """A row as the side counts it, its own edge being 1. The same sum turns it back."""
    return row if side == ENTENTE else GRID.height + 1 - row


def rows_to_port(side: str, cell: Cell) -> int:
    return depth(ENEMY[side], cell.row)


def row_at(side: str, deep: int) -> tuple[Cell, ...]:
    """The squares of a row, counted from the side's own edge."""
    return GRID.row(depth(side, deep))
