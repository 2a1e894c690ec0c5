"""What a player can do in Broadside."""

from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.grid import Cell, Heading
from referee.rules import Action, Words
from referee.text import quote
from referee_broadside.ships import BLUE_FLEET, NAMES, spelt


@frozen
class Place(Action):
    """Put a ship on a star. Blue's face east, so they need no heading."""

    words = "place {ship} {cell} {heading}"
    ship: str
    cell: Cell
    heading: Heading | None = None

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        object.__setattr__(self, "ship", spelt(self.ship))
        if self.heading is None:
            object.__setattr__(self, "heading", self._unsaid_heading())

    def _unsaid_heading(self) -> Heading | None:
        return Heading.E if BLUE_FLEET.named(self.ship) else None

    @classmethod
    def usage(cls) -> str:
        return "place SHIP CELL [HEADING]"

    @classmethod
    def read(cls, words: Words) -> Self:
        # A name may be several words, as "frigate 1" is, so each length is tried.
        errors = []
        for name, end in words.names() or words.expected("the ship's name"):
            words.place = end
            try:
                words.mark(",;")
                cell = words.cell()
                words.mark(",;")
                heading = words.heading() if words.accept("facing") or not words.done else None
                words.end()
            except Unreadable as error:
                if spelt(name) in NAMES:
                    raise
                errors.append(error)
            else:
                return cls(name, cell, heading)
        raise errors[0]

    def __str__(self) -> str:
        facing = "" if self.heading is self._unsaid_heading() else f" {self.heading}"
        return f"place {quote(self.ship, always=' ' in self.ship)} {self.cell}{facing}"


@frozen
class Sail(Action):
    """Turn a ship to a heading, then move it so many stars straight ahead, or 0."""

    words = "sail {ship} {heading} {distance}"
    ship: str
    heading: Heading
    distance: int

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        object.__setattr__(self, "ship", spelt(self.ship))


@frozen
class End(Action):
    """Close your turn: both sides fire, and then a card turns the wind."""

    words = "end"
