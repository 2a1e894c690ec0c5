"""Putting a ship on a field and taking it up again, as players type them."""

import re
from typing import Self

from attrs import frozen

from referee.errors import Unreadable
from referee.grid import Cell, Heading, heading_of
from referee.rules.actions import SHIPS, Action, ShipName
from referee.rules.words import Words
from referee.text import quote

_WAYS = {
    **dict.fromkeys(("across", "horizontal", "horizontally", "h", "right"), Heading.E),
    **dict.fromkeys(("down", "vertical", "vertically", "v"), Heading.S),
    **dict.fromkeys(("east", "e", "вправо", "горизонтально"), Heading.E),
    **dict.fromkeys(("south", "s", "вниз", "вертикально"), Heading.S),
    **dict.fromkeys(("left", "west", "w", "влево"), Heading.W),
    **dict.fromkeys(("up", "north", "n", "вверх"), Heading.N),
}
_ENDS_IN_A_CELL = re.compile(r" [^\W\d_]{1,3}[ _-]*+[0-9]++$")
_LONGEST_LINE = 201  # Ends that are further apart are read as two cells.


@frozen
class Place(Action):
    """Put a ship on your field, naming its two ends (A1-A4) or every cell."""

    words = "place {ship} {cells}"
    ship: ShipName
    cells: tuple[Cell, ...]

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        if not self.cells:
            raise Unreadable("a ship is placed on at least one cell", code="no-cells")
        # A line is the same line from either end.
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))

    @classmethod
    def read(cls, words: Words) -> Self:
        def read_on(name: str) -> tuple[str, tuple[Cell, ...]]:
            words.mark(",;")
            cells = _read_cells(words, name)
            words.end()
            return name, cells

        return cls(*words.try_names(read_on, "the ship's name", SHIPS.ahead(words)))

    def __str__(self) -> str:
        cells = self.cells
        if 1 < len(cells) <= _LONGEST_LINE and heading_of(cells) is not None:
            where = f"{cells[0]}-{cells[-1]}"
        else:
            # With only a space between, they could be taken for the ship's ends.
            in_line = len(cells) == 2 and cells[0].heading_to(cells[1])
            where = (" and " if in_line else " ").join(map(str, cells))
        return f"place {quote(self.ship, always=bool(_ENDS_IN_A_CELL.search(self.ship)))} {where}"


def _read_cells(words: Words, name: str) -> tuple[Cell, ...]:
    """A ship's cells, given one by one, by its ends, or by one end and a direction."""
    setup = words.setup
    ships = setup.fleet.named(name) if setup.fleet else ()
    if ships and ships[0].shape:
        cells = words.spans()
        return cells + words.spans() if words.accept("and") else cells
    cells = words.line()
    size, first, way = ships[0].size if ships else 1, cells[0], None
    if len(cells) == 1 and not words.done:
        before = words.place
        words.mark(",;")
        if words.accept("and"):
            return first, words.cell()
        if (word := words.accept(*_WAYS)) is None:
            words.place = before
        way = _WAYS.get(word or "")
    elif len(cells) == 2 and first.distance(cells[1]) == size - 1:
        # Under a house rule, two cells with a gap between may be legal as they are.
        on_field = setup.enforces("on-the-field") or not (setup.grid and setup.grid.outside(cells))
        way = first.heading_to(cells[1]) if on_field and setup.enforces("ship-shape") else None
    if way is None:
        return cells
    return tuple(first.step(way, steps) for steps in range(min(size, _LONGEST_LINE)))


@frozen
class Lift(Action):
    """Take a ship up again, until your fleet is complete."""

    words = "lift {ship}"
    ship: ShipName
