"""What there is to know in Sea Battle and its relatives, and who knows it."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from referee import rules
from referee.fleet import Fleet, Ship
from referee.frozen import FrozenMap, Log, quick
from referee.grid import Cell, CellSet, Grid
from referee.turns import Turn
from referee_sea_battle.events import Salvo

PLACING, FIRING = "placing", "firing"

Announce: TypeAlias = Literal["counts", "ships", "sinkings", "plain", "hits"]


@frozen
class Settings:
    """The terms of a match. Sea Battle announces `counts`; the other levels answer shot by shot.

    With `repeats`, a house rule has lifted or replaced the ban on firing at a cell twice.
    """

    grid: Grid
    fleet: Fleet
    announce: Announce
    first: str
    enemy: FrozenMap[str, str]
    repeats: bool
    _turns: FrozenMap[str, Turn]

    def turn_of(self, seat: str) -> Turn:
        """The turn in which `seat` fires."""
        return self._turns[seat]


@quick
@frozen
class Waters:
    """What everyone knows of one seat's field.

    `fresh` are the cells not fired at yet, `salvos` those that it has taken, and `shots` their sum.
    `sunk` has an entry for each sinking that was announced: the ship's name, if that was told too.
    `afloat` is whether there is any ship left to fire at.
    """

    fresh: CellSet
    salvos: Log[Salvo]
    shots: int = 0
    sunk: tuple[str | None, ...] = ()
    afloat: bool = True


@frozen
class Berth:
    """Where a ship lies."""

    ship: Ship
    cells: CellSet


@quick
@frozen
class Layout:
    """A seat's secret: the berth of each ship that it has placed, by name, and all their cells."""

    berths: FrozenMap[str, Berth]
    cells: CellSet
    _berth_at: FrozenMap[Cell, tuple[Berth, ...]] = field(eq=False, repr=False)

    def at(self, cell: Cell) -> tuple[Berth, ...]:
        """The berths on a cell, in placing order. Only a house rule allows more than one."""
        return self._berth_at.get(cell, ())

    def with_ship(self, ship: Ship, cells: tuple[Cell, ...]) -> "Layout":
        """This layout with one more ship."""
        berth = Berth(ship, self.cells.grid.set_of(cells))
        index = FrozenMap(self._berth_at | {cell: (*self.at(cell), berth) for cell in cells})
        return Layout(self.berths.set(ship.name, berth), self.cells | berth.cells, index)

    @classmethod
    def empty(cls, grid: Grid) -> "Layout":
        """A layout without ships."""
        return cls(FrozenMap(), grid.set_of(), FrozenMap())


Public: TypeAlias = FrozenMap[str, Waters]
View: TypeAlias = rules.View[Settings, Public, Layout]
"""What a seat may know in Sea Battle and its relatives."""
Step: TypeAlias = rules.Step[Settings, Public, Layout]
"""What an effect or a reaction works on in Sea Battle and its relatives."""


def to_place(view: View) -> list[Ship]:
    """The ships that the view's seat has yet to place."""
    return [ship for ship in view.settings.fleet if ship.name not in view.private.berths]
