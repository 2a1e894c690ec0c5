"""A grid drawn as rows of marks."""

import re
from collections.abc import Mapping

from attrs import field, frozen

from referee.errors import Unreadable
from referee.grid.board import Grid
from referee.grid.cell import Cell
from referee.text import count, listing, shown, tidy


@frozen
class Terrain:
    """What lies on each cell of a grid, as one mark a cell."""

    rows: tuple[str, ...]
    grid: Grid = field(init=False, eq=False, repr=False)

    @grid.default
    def _grid(self) -> Grid:
        return Grid(len(self.rows[0]), len(self.rows))

    @classmethod
    def read(cls, text: str, legend: Mapping[str, str]) -> "Terrain":
        """Read rows separated by `/` or line breaks. `legend` says what each mark means.

        Spaces and the case of a mark do not matter.
        """
        marks = {mark.swapcase(): mark for mark in legend} | {mark: mark for mark in legend}
        typed = (
            tidy(row).replace(" ", "").replace("…", "...") for row in re.split("[/\r\n]", text)
        )
        rows = [row for row in typed if row]
        if not rows:
            raise Unreadable("there are no rows")
        widths = [len(row) for row in rows]
        width = max(dict.fromkeys(widths), key=widths.count)
        for number, row in enumerate(rows, 1):
            for column, mark in enumerate(row, 1):
                if mark not in marks:
                    known = listing((f"'{mark}' ({what})" for mark, what in legend.items()), "or")
                    raise Unreadable(
                        f"row {number} has the unknown mark {shown(mark)} in column "
                        f"{Cell(column, number).letter}; expected {known}"
                    )
            if len(row) != width:
                raise Unreadable(
                    f"row {number} has {count(len(row), 'mark')}, "
                    f"but row {widths.index(width) + 1} has {width}"
                )
        return cls(tuple("".join(marks[mark] for mark in row) for row in rows))

    def at(self, cell: Cell) -> str | None:
        """The mark on a cell, or None off the grid."""
        return self.rows[cell.row - 1][cell.column - 1] if cell in self.grid else None

    def where(self, marks: str) -> tuple[Cell, ...]:
        """The cells that bear any of the marks, in reading order."""
        return tuple(
            cell
            for cell, mark in zip(self.grid.cells, "".join(self.rows), strict=True)
            if mark in marks
        )

    def __str__(self) -> str:
        return "/".join(self.rows)
