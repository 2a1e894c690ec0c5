"""What happens in Broadside. Everyone sees all of it."""

from attrs import frozen

from referee.grid import Cell, Heading
from referee.rules import Event
from referee.text import called, count


@frozen
class Placed(Event):
    """A ship was placed."""

    seat: str
    ship: str
    cell: Cell
    heading: Heading

    def __str__(self) -> str:
        return f"{self.seat} places {called(self.ship)} on {self.cell}, facing {self.heading}"


@frozen
class Sailed(Event):
    """A ship carried out its order, and is still on the board."""

    seat: str
    ship: str
    heading: Heading
    start: Cell
    cell: Cell

    def __str__(self) -> str:
        if self.cell == self.start:
            return f"{called(self.ship)} stays on {self.cell}, facing {self.heading}"
        return f"{called(self.ship)} sails {self.heading} from {self.start} to {self.cell}"


@frozen
class Escaped(Event):
    """A ship sailed off the board. The cell is the last that it was on."""

    seat: str
    ship: str
    heading: Heading
    cell: Cell

    def __str__(self) -> str:
        return f"{called(self.ship)} sails {self.heading} and leaves the board from {self.cell}"


@frozen
class TurnEnded(Event):
    """A seat closed its turn with that number, counting from 1. Fire follows."""

    seat: str
    number: int

    def __str__(self) -> str:
        return f"{self.seat} ends turn {self.number}"


@frozen
class Fired(Event):
    """A seat's ship fired one broadside at an enemy."""

    seat: str
    ship: str
    target: str

    def __str__(self) -> str:
        return f"{called(self.ship)} fires a broadside at {called(self.target)}"


@frozen
class MastsLost(Event):
    """What all the fire of a turn did to a seat's ship."""

    seat: str
    ship: str
    lost: int
    left: int

    def __str__(self) -> str:
        return f"{called(self.ship)} loses {count(self.lost, 'mast')}: {self.left or 'none'} left"


@frozen
class MastsMended(Event):
    """A house rule gave a seat's ship masts back, so that it has `masts`."""

    seat: str
    ship: str
    mended: int
    masts: int

    def __str__(self) -> str:
        return f"{called(self.ship)} gets {count(self.mended, 'mast')} back, and has {self.masts}"


@frozen
class Sunk(Event):
    """A seat's ship went down, and its star is free."""

    seat: str
    ship: str
    cell: Cell

    def __str__(self) -> str:
        return f"{called(self.ship)} sinks on {self.cell}"


@frozen
class Reshuffled(Event):
    """A card was needed and the deck was empty, so the discards became the deck."""

    def __str__(self) -> str:
        return "the deck has run out, and the discards are shuffled"


@frozen
class WindTurned(Event):
    """A card turned the wind by so many directions, to the right if positive."""

    card: str
    directions: int
    wind: Heading

    def __str__(self) -> str:
        if not self.directions:
            return f"the wind still blows {self.wind}"
        turn = count(abs(self.directions), "direction")
        way = "right" if self.directions > 0 else "left"
        return f"the wind turns {turn} {way}, and now blows {self.wind}"
