"""The base of typed events, and those that the core itself emits."""

import re
from typing import ClassVar

from attrs import frozen

from referee.frozen import FrozenMap
from referee.turns import Outcome


class Event:
    """The base of every event. A subclass is `@attrs.frozen`, and `str()` is its sentence.

    Set `reveals = True` on one that tells its audience something that was secret. Such events are
    the only lawful way out for a secret, and `undo` does not pass one unless it is forced.
    Set `secret = True` on one that only some seats may be told.
    """

    __slots__ = ()

    reveals: ClassVar[bool] = False
    secret: ClassVar[bool] = False


def event_name(event: type[Event]) -> str:
    """`ShipSunk` is `ship-sunk`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", event.__name__).lower()


@frozen
class Rolled(Event):
    """A die was rolled."""

    reveals = True
    die: str
    value: int
    why: str

    def __str__(self) -> str:
        return f"{self.why}: {self.die} shows {self.value}"


@frozen
class Drew(Event):
    """A card came off a face-down pile."""

    reveals = True
    card: str
    why: str

    def __str__(self) -> str:
        return f"{self.why}: {self.card}"


@frozen
class Said(Event):
    """A sentence from `step.say`."""

    sentence: str

    def __str__(self) -> str:
        return self.sentence


@frozen
class Disclosed(Said):
    """A sentence from `step.say` that gives a secret away on purpose."""

    reveals = True


@frozen
class PutOut(Event):
    """A side is out of the game, and play goes on without it."""

    reveals = True
    side: str
    reason: str

    def __str__(self) -> str:
        return f"{self.side} is out: {self.reason}"


@frozen
class Sealed(Event):
    """A seat has written all its sealed orders."""

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} seals the orders"


@frozen
class Unsealed(Event):
    """The sealed orders of each seat are shown."""

    reveals = True
    orders: FrozenMap[str, tuple[str, ...]]

    def __str__(self) -> str:
        each = (f"{seat}: {', '.join(own)}" for seat, own in self.orders.items())
        return f"the orders are opened; {'; '.join(each)}"


@frozen
class Ended(Event):
    """The game is over."""

    reveals = True
    outcome: Outcome

    def __str__(self) -> str:
        return str(self.outcome)


CORE_EVENTS = (Rolled, Drew, Said, Disclosed, PutOut, Sealed, Unsealed, Ended)
