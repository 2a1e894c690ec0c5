"""What there is to know in War at Sea, and who knows it."""

from typing import TypeAlias

from attrs import evolve, frozen

from referee import rules
from referee.frozen import FrozenMap
from referee_war_at_sea.cards import Card
from referee_war_at_sea.roster import Roster

SELECTING, SCHEDULING, ARRIVING = "selecting", "scheduling", "arriving"

TURNS = range(1, 7)


@frozen
class Settings:
    """The terms of a match. `rollers` are the seats that roll on the selection table."""

    points: int
    rollers: tuple[str, ...]
    arrival: bool
    submarine_rows: int


@frozen
class Unit:
    """One card of a fleet that has been shown.

    `rolled` is its arrival roll and `turn` its pile; one aboard a `carrier` has neither. `tries`
    counts the tries to embark it, or to embark on it. `fired` is the last turn in which it fired.
    """

    label: str
    card: Card
    tries: int = 0
    carrier: str | None = None
    rolled: int | None = None
    turn: int | None = None
    deployed: bool = False
    row: int | None = None
    fired: int | None = None


@frozen
class Force:
    """What everyone knows of one seat. `roster` and `units` are empty until both have locked."""

    dice: tuple[int, int] | None = None
    locked: bool = False
    roster: Roster = Roster()  # noqa: RUF009
    units: tuple[Unit, ...] = ()


@frozen
class Battle:
    """Each seat's force, and the `turn` of arrival: 0 before the first, and 7 after the last."""

    forces: FrozenMap[str, Force]
    turn: int = 0

    def with_force(self, seat: str, force: Force) -> "Battle":
        """The battle with one seat's force replaced."""
        return Battle(self.forces.set(seat, force), self.turn)

    def with_units(self, seat: str, changed: dict[int, Unit]) -> "Battle":
        """The battle with some of a seat's units replaced, by their places."""
        units = list(self.forces[seat].units)
        for place, unit in changed.items():
            units[place] = unit
        return self.with_force(seat, evolve(self.forces[seat], units=tuple(units)))


@frozen
class Draft:
    """A seat's secret: its list, and whether it has taken a card since it rolled.

    It is empty once both have locked: the list is then in the seat's `Force`.
    """

    roster: Roster = Roster()  # noqa: RUF009
    begun: bool = False


View: TypeAlias = rules.View[Settings, Battle, Draft]
Step: TypeAlias = rules.Step[Settings, Battle, Draft]
World: TypeAlias = rules.World[Settings, Battle, Draft]
