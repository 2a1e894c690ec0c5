"""What a player can do in Sea Battle and its relatives."""

from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.grid import Cell, heading_of
from referee.rules import Action, Words
from referee.text import fold, quote


@frozen
class Place(Action):
    """Put a ship on your field, naming its two ends (A1-A4) or every cell."""

    words = "place {ship} {cells}"
    ship: str
    cells: tuple[Cell, ...]

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        if not self.cells:
            raise Unreadable("a ship is placed on at least one cell")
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
            cells = words.line()
            words.end()
            return ship_name(name, words), cells

        return cls(*words.try_names(read_on, "the ship's name", known or names))

    def __str__(self) -> str:
        cells = self.cells
        line = len(cells) > 1 and heading_of(cells) is not None
        where = f"{cells[0]}-{cells[-1]}" if line else " ".join(map(str, cells))
        return f"place {quote(self.ship)} {where}"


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


@frozen
class Fire(Action):
    """Fire every shot that is due, at cells of the enemy's field."""

    words = "fire {cells}"
    cells: tuple[Cell, ...]
