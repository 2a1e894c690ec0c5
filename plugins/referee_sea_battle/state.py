"""What there is to know in Sea Battle and its relatives, and who knows it."""

from copy import copy
from typing import Literal, TypeAlias

from attrs import evolve, frozen

import referee.fleet
from referee import rules
from referee.fleet import Fleet, Layout
from referee.frozen import FrozenMap, Log, quick
from referee.grid import Grid
from referee_sea_battle.events import Salvo

FAMILY = ("sea-battle", "battleship", "morskoi-boi")

PLACING = "placing"
"""The phase in which ships are placed."""
FIRING = "firing"
"""The phase in which the sides fire in turn."""
PHASES = {
    PLACING: "Both sides place their ships, in secret and in any order.",
    FIRING: "The sides fire in turn.",
}

Announce: TypeAlias = Literal["counts", "ships", "sinkings", "plain", "hits"]


@frozen
class Settings:
    """The terms of a match. Sea Battle announces `counts`; the other levels answer shot by shot.

    A side is named after its first seat. `first` is a side, and `enemy` gives each seat the other.
    `side` gives each seat's own. Unless the match is `paired`, it has more than two sides, and
    `enemy` is empty except for the two that a salvo under way is between.
    With `repeats`, a house rule has lifted or replaced the ban on firing at a cell twice. Each side
    places the `fleet`, and a house rule may bring on the `reserve`. With `single_shot`, these
    terms alone make every salvo one shot.
    """

    grid: Grid
    fleet: Fleet
    announce: Announce
    first: str
    enemy: FrozenMap[str, str]
    repeats: bool
    reserve: Fleet
    side: FrozenMap[str, str]
    paired: bool
    single_shot: bool

    @property
    def every_ship(self) -> Fleet:
        """The fleet and the reserve."""
        return Fleet((*self.fleet, *self.reserve)) if self.reserve.ships else self.fleet


@quick
class Waters(referee.fleet.Waters[Salvo]):
    """What everyone knows of one side's field."""

    __slots__ = ()
    salvos: Log[Salvo]


Public: TypeAlias = FrozenMap[str, Waters]
View: TypeAlias = rules.View[Settings, Public, Layout]
"""What a seat may know in Sea Battle and its relatives."""
Step: TypeAlias = rules.Step[Settings, Public, Layout]
"""What an effect or a reaction works on in Sea Battle and its relatives."""


def side_of(view: View, seat: str) -> str:
    """The side that a seat plays for. Questions are asked of it, so that partners fare alike."""
    return view.settings.side[seat]


def rivals(view: View, seat: str) -> tuple[str, ...]:
    """The other sides that are still in."""
    gone = side_of(view, seat), *view.out
    return tuple(side for side in view.setup.sides if side not in gone)


def facing(settings: Settings, seat: str, rival: str) -> Settings:
    """The settings in which a seat's enemy is that rival."""
    return evolve(settings, enemy=FrozenMap({seat: rival, rival: seat}))


def aimed(view: View, seat: str, rival: str) -> View:
    """A view in which to ask the questions about a seat's salvo at one of several rivals."""
    twin = copy(view)
    twin.settings = facing(view.settings, seat, rival)
    return twin


def defender(view: View, salvo: Salvo) -> str:
    return salvo.target or view.settings.enemy[salvo.seat]


def fleet_of(view: View, seat: str) -> Fleet:
    """The ships that a seat's side has had: the fleet, and any that were brought on."""
    fleet, joined = view.settings.fleet, view.public[seat].joined
    return Fleet((*fleet, *joined)) if joined else fleet


def set_waters(step: Step, side: str, waters: Waters) -> None:
    """Change a side's waters, which are found under each of its seats."""
    for partner in step.setup.sides[side]:
        step.public = step.public.set(partner, waters)
