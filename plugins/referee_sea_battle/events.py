"""What happens in Sea Battle and its relatives."""

from functools import lru_cache
from typing import Literal

from attrs import frozen

from referee.grid import Cell
from referee.rules import Event
from referee.text import quote


@frozen
class Hits:
    """Sea Battle's answer for one ship: how many shots of the salvo hit it, but never which."""

    ship: str
    hits: int
    sunk: bool = False

    def __str__(self) -> str:
        return f"{quote(self.ship)} {self.hits}{' sunk' if self.sunk else ''}"


@frozen
class Call:
    """Battleship's answer to one shot, with the ship's name where that is told."""

    result: Literal["miss", "hit", "sunk"]
    ship: str | None = None

    def __str__(self) -> str:
        return self.result if self.ship is None else f"{self.result} {quote(self.ship)}"


# A game makes the same few calls again and again, and one object is quickly seen to be itself.
call = lru_cache(maxsize=1024)(Call)

Reply = tuple[Hits, ...] | tuple[Call, ...]


def written(answer: Reply) -> str:
    return ", ".join(map(str, answer)) or "none"


@frozen
class Placed(Event):
    """A ship was placed. Only its side is told."""

    secret = True
    seat: str
    ship: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.seat} places the {self.ship} on {' '.join(map(str, self.cells))}"


@frozen
class Lifted(Event):
    """A ship was taken up again. Only its side is told."""

    secret = True
    seat: str
    ship: str

    def __str__(self) -> str:
        return f"{self.seat} lifts the {self.ship}"


@frozen
class Moved(Event):
    """A house rule has moved a ship to these cells. Only its side is told."""

    secret = True
    seat: str
    ship: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.seat} moves the {self.ship} to {' '.join(map(str, self.cells))}"


@frozen
class FleetReady(Event):
    """The side named `seat` has placed its whole fleet."""

    seat: str

    def __str__(self) -> str:
        return f"{self.seat}'s fleet is ready"


@frozen
class Salvo(Event):
    """A seat's salvo with that `number`, counting from 1, and the defender's answer."""

    reveals = True
    seat: str
    number: int
    cells: tuple[Cell, ...]
    answer: Reply

    def __str__(self) -> str:
        return f"{self.seat} fires at {' '.join(map(str, self.cells))}: {written(self.answer)}"


@frozen
class FiresAgain(Event):
    """The seat that has just fired has earned its side another turn."""

    # Whether a salvo did damage can decide this, and the answer does not always tell.
    reveals = True
    seat: str

    def __str__(self) -> str:
        return f"{self.seat} fires again"


@frozen
class FleetSunk(Event):
    """The last ship of the side named `seat` has gone down."""

    reveals = True
    seat: str

    def __str__(self) -> str:
        return f"{self.seat}'s whole fleet is sunk"


EVENTS = (Placed, Lifted, FleetReady, Salvo, FiresAgain, FleetSunk, Moved)
