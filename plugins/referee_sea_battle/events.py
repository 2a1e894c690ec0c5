"""What happens in Sea Battle and its relatives."""

from attrs import frozen

from referee.fleet import Call, Hits
from referee.frozen import quick
from referee.grid import Cell
from referee.rules import Event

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
class Repaired(Event):
    """A house rule has undone the hit on this cell of the seat's field."""

    reveals = True
    seat: str
    cell: Cell

    def __str__(self) -> str:
        return f"{self.seat} repairs the hit on {self.cell}"


@frozen
class Reinforced(Event):
    """A house rule has brought on a ship of the seat's reserve. Only its side is told where."""

    seat: str
    ship: str

    def __str__(self) -> str:
        return f"{self.seat} brings on the {self.ship}"


@frozen
class FleetReady(Event):
    """The side named `seat` has placed its whole fleet."""

    seat: str

    def __str__(self) -> str:
        return f"{self.seat}'s fleet is ready"


@quick
@frozen
class Salvo(Event):
    """A seat's salvo with that `number`, counting from 1, and the defender's answer.

    Where there are more than two sides, `target` is the defender, whose field counts the salvos.
    """

    reveals = True
    seat: str
    number: int
    cells: tuple[Cell, ...]
    answer: Reply
    target: str | None = None

    def __str__(self) -> str:
        where = " ".join(map(str, self.cells))
        where += f" on {self.target}'s field" if self.target else ""
        return f"{self.seat} fires at {where}: {written(self.answer)}"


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


EVENTS = (Placed, Lifted, FleetReady, Salvo, FiresAgain, FleetSunk, Moved, Repaired, Reinforced)
