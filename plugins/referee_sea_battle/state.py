"""What there is to know in Sea Battle and its relatives, and who knows it."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from attrs import field, frozen

from referee import rules
from referee.fleet import Fleet, Ship
from referee.frozen import FrozenMap, Log, quick
from referee.grid import Cell, CellSet, Grid
from referee.text import fold
from referee.turns import Turn
from referee_sea_battle.events import Salvo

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
        """The turn in which the side of `seat` fires."""
        return self._turns[seat]


@frozen
class Waters:
    """What everyone knows of one side's field.

    `fresh` are the cells not fired at yet, `salvos` those that it has taken, and `shots` their sum.
    `sunk` has an entry for each sinking that was announced: the ship's name, if that was told too.
    `afloat` is whether there is any ship left to fire at.
    """

    fresh: CellSet
    salvos: Log[Salvo]
    shots: int = 0
    sunk: tuple[str | None, ...] = ()
    afloat: bool = True
    _counted: Log[Salvo] | None = field(default=None, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self._counted is self.salvos:
            return
        # A copy with other salvos has the old sum. A number given on purpose is kept.
        if self._counted is not None or not self.shots:
            object.__setattr__(self, "shots", sum(len(salvo.cells) for salvo in self.salvos))
        object.__setattr__(self, "_counted", self.salvos)


@frozen
class Berth:
    """Where a ship lies."""

    ship: Ship
    cells: CellSet


@quick
@frozen
class Layout:
    """A side's secret: the berth of each ship that it has placed, by name, and all their cells.

    Only the berths count. The rest is worked out from them, so that any changed copy is right.
    """

    berths: FrozenMap[str, Berth]
    cells: CellSet
    _berth_at: dict[Cell, tuple[Berth, ...]] | None = field(default=None, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        bits = 0
        for berth in self.berths.values():
            bits |= berth.cells.bits
        if bits != self.cells.bits:
            object.__setattr__(self, "cells", CellSet(self.cells.grid, bits))
        if self._berth_at is not None:
            object.__setattr__(self, "_berth_at", None)

    def at(self, cell: Cell) -> tuple[Berth, ...]:
        """The berths on a cell, in placing order. Only a house rule allows more than one."""
        if (index := self._berth_at) is None:
            index = {}
            for berth in self.berths.values():
                for each in berth.cells:
                    index[each] = (*index.get(each, ()), berth)
            object.__setattr__(self, "_berth_at", index)
        return index.get(cell, ())

    def named(self, name: str) -> Berth | None:
        """The berth of the ship with that name, however it is spelt, if it is placed."""
        alike = (berth for own, berth in self.berths.items() if fold(own) == fold(name))
        return self.berths.get(name) or next(alike, None)

    def with_ship(self, ship: Ship, cells: Iterable[Cell]) -> "Layout":
        """This layout with one more ship, or with that ship on other cells."""
        berth = Berth(ship, self.cells.grid.set_of(cells))
        return Layout(self.berths.set(ship.name, berth), self.cells | berth.cells)

    def without_ship(self, name: str) -> "Layout":
        """This layout less the ship of that name, which must be in it."""
        return Layout(self.berths.without(name), self.cells)

    @classmethod
    def empty(cls, grid: Grid) -> "Layout":
        """A layout without ships."""
        return cls(FrozenMap(), grid.set_of())


Public: TypeAlias = FrozenMap[str, Waters]
View: TypeAlias = rules.View[Settings, Public, Layout]
"""What a seat may know in Sea Battle and its relatives."""
Step: TypeAlias = rules.Step[Settings, Public, Layout]
"""What an effect or a reaction works on in Sea Battle and its relatives."""


def side_of(view: View, seat: str) -> str:
    """The side that a seat plays for. Questions are asked of it, so that partners fare alike."""
    if seat in view.setup.sides:
        return seat
    enemy = view.settings.enemy
    return enemy[enemy[seat]]


def set_layout(step: Step, seat: str, layout: Layout) -> None:
    """Change a side's fleet, which each of its seats holds."""
    for partner in step.setup.sides[side_of(step, seat)]:
        step.set_private(partner, layout)


def set_waters(step: Step, side: str, waters: Waters) -> None:
    """Change a side's waters, which are found under each of its seats."""
    for partner in step.setup.sides[side]:
        step.public = step.public.set(partner, waters)


def to_place(view: View) -> list[Ship]:
    """The ships that the view's seat has yet to place."""
    return [ship for ship in view.settings.fleet if ship.name not in view.private.berths]
