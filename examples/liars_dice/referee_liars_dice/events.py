"""What happens."""

from attrs import frozen

from referee.frozen import FrozenMap
from referee.rules import Event


@frozen
class Raised(Event):
    """A seat has bid."""

    seat: str
    number: int
    face: int

    def __str__(self):
        return f"{self.seat} bids {self.number} x {self.face}"


@frozen
class Showdown(Event):
    """The cups are lifted: `found` dice count for the bid, and `loser` gives one up."""

    reveals = True
    caller: str
    cups: FrozenMap[str, tuple[int, ...]]
    found: int
    loser: str

    def __str__(self):
        cups = ", ".join(f"{seat} {' '.join(map(str, cup))}" for seat, cup in self.cups.items())
        return f"{self.caller} calls ({cups}): {self.found} found, so {self.loser} loses a die"
