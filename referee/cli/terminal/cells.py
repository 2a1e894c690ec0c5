"""The cells that something names, and players who call them by number."""

import re
from collections.abc import Iterator

import attrs

from referee.errors import Violation
from referee.grid import Cell, Grid
from referee.grid.cell import CELL
from referee.rules.forms import Form

# Neither the row of "A 1" nor the end of "cruiser-1".
_LONE_NUMBER = re.compile(r"(?<!\b[^\W\d] )(?<![^\W\d]-)\b[0-9]{1,9}\b")


def cells_in(thing: object) -> Iterator[str]:
    """The names of the cells in actions, forms, events or violations."""
    if isinstance(thing, Cell):
        yield str(thing)
    elif isinstance(thing, Violation):
        yield from map(str, thing.facts.get("cells", ()))
    elif isinstance(thing, Form):
        yield from (name for f in thing.fields if f.kind in ("cells", "line") for name in f.options)
    elif isinstance(thing, tuple | list):
        yield from (name for part in thing for name in cells_in(part))
    elif attrs.has(type(thing)):
        yield from cells_in(attrs.astuple(thing, recurse=False))  # type: ignore[arg-type]


class CellNames:
    """Says cells as a seat last called them, or else as anyone last did: by name or by number."""

    def __init__(self, grid: Grid | None) -> None:
        self._grid = grid if grid and grid.numbers else None
        self._by_number: dict[str | None, bool] = {None: False}

    def hear(self, seat: str, text: str, action: object) -> None:
        if numbers := self._numbers(action).values():
            typed = {str(int(number)) for number in _LONE_NUMBER.findall(text)}
            self._by_number[seat] = self._by_number[None] = not typed.isdisjoint(numbers)

    def say(self, listener: str | None, thing: object) -> str:
        by_number = self._by_number.get(listener, self._by_number[None])
        numbers = self._numbers(thing) if by_number else {}
        return re.sub(r"\w+", lambda word: numbers.get(word[0], word[0]), str(thing))

    def _numbers(self, thing: object) -> dict[str, str]:
        if (grid := self._grid) is None:
            return {}
        named = map(grid.cells[0].parse, filter(CELL.fullmatch, cells_in(thing)))
        cells = (cell for cell in named if cell.column <= grid.width)
        return {str(cell): str((cell.row - 1) * grid.width + cell.column) for cell in cells}
