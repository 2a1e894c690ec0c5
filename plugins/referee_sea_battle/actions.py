"""What a player can do in Sea Battle and its relatives."""

import re
from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.grid import Cell, Grid, Heading, heading_of
from referee.rules import Action, Words
from referee.text import fold, quote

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
    ship: str
    cells: tuple[Cell, ...]

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        if not self.cells:
            raise Unreadable("a ship is placed on at least one cell", code="no-cells")
        # A line is the same line from either end.
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))

    @classmethod
    def read(cls, words: Words) -> Self:
        fleet = words.setup.settings.fleet
        names = words.names()
        # In "cruiser 1 2 3" the numbers are cells; in "cruiser 1 A1-A3" the 1 names a copy.
        known = [(name, end) for name, end in names if fleet.named(name)]
        known.sort(key=lambda found: (not _is_spelt_out(found[0], words), found[1]))

        def read_on(name: str) -> tuple[str, tuple[Cell, ...]]:
            words.mark(",;")
            cells = _read_cells(words, name)
            words.end()
            return ship_name(name, words), cells

        return cls(*words.try_names(read_on, "the ship's name", known or names))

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
    cells, setup = words.line(), words.setup
    ships = setup.settings.fleet.named(name)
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
        on_field = setup.enforces("on-the-field") or not setup.settings.grid.outside(cells)
        way = first.heading_to(cells[1]) if on_field and setup.enforces("ship-shape") else None
    if way is None:
        return cells
    return tuple(first.step(way, steps) for steps in range(min(size, _LONGEST_LINE)))


def _is_spelt_out(name: str, words: Words) -> bool:
    """Whether a kind is named exactly as the fleet lists it, as `type 2` may be."""
    return name.lower() in words.setup.settings.fleet.kinds


def ship_name(typed: str, words: Words) -> str:
    """The fleet's own spelling of a ship or a kind; an unknown one is left for a rule to refuse."""
    for ship in words.setup.settings.fleet.named(typed):
        return str(ship.kind if fold(typed) == fold(ship.kind) else ship.name)
    return typed


@frozen
class Lift(Action):
    """Take a ship up again, until your fleet is complete."""

    words = "lift {ship}"
    ship: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(ship_name(words.name("the ship's name"), words))


class _Typed(Action):
    """Keeps how an action was typed, which is no part of its value, for the sake of a message."""

    __slots__ = ("_typed",)


@frozen
class Fire(_Typed):
    """Fire every shot that is due, at cells of the enemy's field."""

    words = "fire {cells}"
    cells: tuple[Cell, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.done and not words.setup.enforces("salvo-size"):
            return cls(())
        words.mark(",;")
        start = words.place
        fire = cls(words.cells())
        if len(fire.cells) > 1:
            object.__setattr__(fire, "_typed", words.text[start:])
        return fire


def numbers_typed(fire: Fire, grid: Grid) -> list[int]:
    """The cell numbers by which several shots were named, if they were."""
    words = re.split(r"(?:[\s,;]|\band\b)+", getattr(fire, "_typed", ""))
    numbers = [int(word) for word in words if word.isdecimal() and len(word) < 10]
    return numbers if tuple(map(grid.numbered, numbers)) == fire.cells else []
