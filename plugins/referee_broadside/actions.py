"""What a player can do in Broadside."""

from typing import Self

from attrs import frozen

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
        def read_on(name: str) -> tuple[str, Cell, Heading | None]:
            words.mark(",;")
            cell = words.cell()
            words.mark(",;")
            heading = words.heading() if words.accept("facing") or not words.done else None
            words.end()
            return name, cell, heading

        # A ship's own name comes first, and what follows it is never taken for more of the name.
        names = words.names()
        known = [place for place, (name, _) in enumerate(names) if spelt(name) in NAMES]
        tried = names[known[0] :: -1] if known else names
        return cls(*words.try_names(read_on, "the ship's name", tried))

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
