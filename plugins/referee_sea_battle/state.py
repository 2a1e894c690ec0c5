"""What there is to know in Sea Battle and its relatives, and who knows it."""

from typing import Literal, TypeAlias

from attrs import frozen

from referee import rules
from referee.fleet import Fleet, Ship
from referee.frozen import FrozenMap, Log
from referee.grid import CellSet, Grid
from referee.turns import Turn
from referee_sea_battle.events import Salvo

PLACING, FIRING = "placing", "firing"

Announce: TypeAlias = Literal["counts", "ships", "sinkings", "plain", "hits"]


@frozen
class Settings:
    """The terms of a match. Sea Battle announces `counts`; the other levels answer shot by shot."""

    grid: Grid
    fleet: Fleet
    announce: Announce
    first: str
    enemy: FrozenMap[str, str]
    _turns: FrozenMap[str, Turn]

    def turn_of(self, seat: str) -> Turn:
        """The turn in which `seat` fires."""
        return self._turns[seat]


@frozen
class Waters:
    """What everyone knows of one seat's field.

    `fresh` are the cells not fired at yet, `salvos` those that it has taken, and `shots` their sum.
    `sunk` has an entry for each sinking that was announced: the ship's name, if that was told too.
    """

    fresh: CellSet
    salvos: Log[Salvo]
    shots: int = 0
    sunk: tuple[str | None, ...] = ()


@frozen
class Berth:
    """Where a ship lies."""

    ship: Ship
    cells: CellSet


@frozen
class Layout:
    """A seat's secret: the berth of each ship that it has placed, by name, and all their cells."""

    berths: FrozenMap[str, Berth]
    cells: CellSet


Public: TypeAlias = FrozenMap[str, Waters]
View: TypeAlias = rules.View[Settings, Public, Layout]
Step: TypeAlias = rules.Step[Settings, Public, Layout]
