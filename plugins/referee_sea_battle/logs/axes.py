"""Settles whether a log counts from 0 or 1, and whether it gives the row or the column first."""

from collections.abc import Iterator

from attrs import frozen

from referee import Unreadable
from referee.grid import Cell, Grid
from referee.rules import Fault
from referee_sea_battle.logs.log import Line, Log, Shot, Spot


@frozen
class Axes:
    grid: Grid
    origin: int
    row_first: bool

    @classmethod
    def of(cls, log: Log, grid: Grid, origin: int | None, order: str | None) -> "Axes":
        """By the flags, or else by what the log shows. Raises `Unreadable` to ask for a flag."""
        spots = [
            (entry.line, spot)
            for entry in log.entries
            for spot in ((entry.spot,) if isinstance(entry, Shot) else entry.spots)
            if spot.form != "drawn"
        ]
        row_first = order == "yx" if order else _is_row_first(log, spots)
        if origin is None:
            origin = cls(grid, 1, row_first)._origin_shown(log, spots)
        return cls(grid, origin, row_first)

    def cell(self, spot: Spot, line: Line) -> Cell:
        if spot.form == "number":
            return self.grid.numbered(self._counted(spot.parts[0], line))
        if spot.form == "drawn":
            return self.grid.cell(*map(int, spot.parts))
        return self.grid.cell(*(self._counted(part, line) for part in self._column_first(spot)))

    def _column_first(self, spot: Spot) -> tuple[int | str, ...]:
        return spot.parts[::-1] if self.row_first and spot.form != "xy" else spot.parts

    def _counted(self, part: int | str, line: Line) -> int:
        if isinstance(part, int):
            return part - self.origin + 1
        try:
            return self.grid.cells[0].parse(f"{part}1").column
        except Unreadable:
            problem = "{letter:quoted} is no column's letter; for others, give --option columns=..."
            raise line.refusal(Fault("unknown-letter", problem, letter=part)) from None

    def _numbers(self, spot: Spot) -> Iterator[tuple[int, int]]:
        """Each number of a spot, with how many places there are to count."""
        width, height = self.grid.width, self.grid.height
        sizes = (width * height,) if spot.form == "number" else (width, height)
        for part, size in zip(self._column_first(spot), sizes, strict=True):
            if isinstance(part, int):
                yield part, size

    def _origin_shown(self, log: Log, spots: list[tuple[Line, Spot]]) -> int:
        numbers = [(line, n, size) for line, spot in spots for n, size in self._numbers(spot)]
        zero = next((line for line, number, _ in numbers if number == 0), None)
        top = next(((line, number) for line, number, size in numbers if number == size), None)
        if not numbers or (not zero and all(spot.form == "name" for _, spot in spots)):
            return 1
        if zero and not top:
            log.notes.append(f"counted from 0, since {zero} has a 0; --origin 1 says otherwise")
            return 0
        if top and not zero:
            why = f"{top[0]} has a {top[1]}"
            log.notes.append(f"counted from 1, since {why}; --origin 0 says otherwise")
            return 1
        problem = "cannot tell whether the numbers start at 0 or 1; give --origin 0 or --origin 1"
        raise (zero or numbers[0][0]).refusal(Fault("which-origin", problem))


def _is_row_first(log: Log, spots: list[tuple[Line, Spot]]) -> bool:
    named = [(line, spot) for line, spot in spots if spot.form == "name"]
    unclear = [(line, spot) for line, spot in spots if spot.form == "pair"]
    # Letters for rows only mirror a game, unless it is laid over a drawing.
    if unclear := unclear or (named if log.lettered == "neither" else []):
        problem = (
            "cannot tell whether {first} or {second} is the row; "
            "give --order xy if the column comes first, or --order yx if the row does"
        )
        line, spot = unclear[0]
        raise line.refusal(Fault("which-order", problem, first=spot.parts[0], second=spot.parts[1]))
    if named and log.lettered == "rows":
        log.notes.append("letters are read as rows, as in the grid; --order xy says otherwise")
    return log.lettered == "rows"
