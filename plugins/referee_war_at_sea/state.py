"""What there is to know in War at Sea, and who knows it."""

from typing import TypeAlias

from attrs import evolve, field, frozen

from referee import Unreadable, rules
from referee.frozen import FrozenMap, quick
from referee_war_at_sea.cards import Card
from referee_war_at_sea.collection import NO_CARDS, Collection
from referee_war_at_sea.roster import Roster
from referee_war_at_sea.unit_types import like

SELECTING = "selecting"
"""The phase in which both seats roll a quota, and choose their lists in secret."""
SCHEDULING = "scheduling"
"""The phase in which both seats embark aircraft, and roll their arrival."""
ARRIVING = "arriving"
"""The phase in which the seats deploy their piles in turn, for six turns."""

PHASES = {
    SELECTING: "Both seats roll a quota, and choose their lists in secret.",
    SCHEDULING: "Both seats embark aircraft, and roll their arrival.",
    ARRIVING: "The seats deploy their piles in turn, for six turns.",
}

TURNS = range(1, 7)


@frozen
class Settings:
    """The terms of a match. `rollers` are the seats that roll on the selection table."""

    points: int
    rollers: tuple[str, ...]
    arrival: bool
    submarine_rows: int
    _collection: Collection = field(default=NO_CARDS, eq=False, repr=False)

    @property
    def collection(self) -> Collection:
        """The cards of that option, if any, with their types as the house rules name them."""
        return self._collection

    def plays_as(self, card: Card) -> str:
        """The card's type or, for one that a house rule adds, the type that it is like."""
        added = self._collection.types
        return str(like(card.type, added)) if added else card.type


@quick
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


@quick
@frozen
class Force:
    """What everyone knows of one seat. `roster` and `units` are empty until both have locked.

    The roster follows from the units, whatever is given for it.
    """

    dice: tuple[int, int] | None = None
    locked: bool = False
    roster: Roster = Roster()  # noqa: RUF009
    units: tuple[Unit, ...] = ()

    def __attrs_post_init__(self) -> None:
        cards = tuple([unit.card for unit in self.units])
        if cards != self.roster.cards:
            object.__setattr__(self, "roster", roster := Roster(cards))
            # A copy's number is its place among its kind, so the labels may have changed.
            labels = roster.labels()
            renamed = {u.label: new for u, new in zip(self.units[::-1], labels[::-1], strict=True)}
            units = (
                evolve(unit, label=label, carrier=unit.carrier and renamed.get(unit.carrier))
                for unit, label in zip(self.units, labels, strict=True)
            )
            object.__setattr__(self, "units", tuple(units))

    def named(self, label: str) -> list[Unit]:
        """The units that a label can mean: one copy, or all of them without a number."""
        try:
            return [self.units[place] for place in self.roster.find(label)]
        except Unreadable:
            return []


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
        force = self.forces[seat]
        units = list(force.units)
        for place, unit in changed.items():
            units[place] = unit
        return self.with_force(seat, Force(force.dice, force.locked, force.roster, tuple(units)))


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


def lists_are_shown(view: View) -> bool:
    return all(force.locked for force in view.public.forces.values())
