"""Where a side's ships lie."""

from collections.abc import Iterable

from attrs import field, frozen

from referee.fleet.copies import copies_meant
from referee.fleet.ships import Fleet, Ship
from referee.frozen import FrozenMap
from referee.grid import Cell, CellSet, Grid
from referee.text import fold


@frozen
class Berth:
    """Where a ship lies."""

    ship: Ship
    cells: CellSet


@frozen
class Layout:
    """A side's secret: the berth of each ship that it has placed, by name, and all their cells."""

    _grid: Grid = field(repr=False)
    berths: FrozenMap[str, Berth]
    cells: CellSet = field(init=False)

    @cells.default
    def _join_berths(self) -> CellSet:
        bits = 0
        for berth in self.berths.values():
            bits |= berth.cells.bits
        return CellSet(self._grid, bits)

    @classmethod
    def empty(cls, grid: Grid) -> "Layout":
        """A layout without ships."""
        return cls(grid, FrozenMap())

    def at(self, cell: Cell) -> tuple[Berth, ...]:
        """The berths on a cell, in placing order. Only a house rule allows more than one."""
        bit = self._grid.set_of((cell,)).bits
        return tuple([berth for berth in self.berths.values() if berth.cells.bits & bit])

    def named(self, name: str) -> Berth | None:
        """The berth of the ship with that name, however it is spelt, if it is placed."""
        alike = (berth for own, berth in self.berths.items() if fold(own) == fold(name))
        return self.berths.get(name) or next(alike, None)

    def overlapping(self, cells: Iterable[Cell]) -> dict[str, CellSet]:
        """Each ship that lies on any of the cells, by name, with those cells."""
        if not (taken := self.cells & cells):
            return {}
        return {name: on for name, berth in self.berths.items() if (on := berth.cells & taken)}

    def touching(self, cells: Iterable[Cell]) -> list[str]:
        """The ships that lie on or beside any of the cells, even at a corner."""
        return list(self.overlapping(self._grid.set_of(cells).spread()))

    def lacking(self, fleet: Fleet) -> list[Ship]:
        """The ships of a fleet that are not placed."""
        return [ship for ship in fleet.ships if ship.name not in self.berths]

    def meant(self, fleet: Fleet, name: str, placed: bool = False) -> list[Ship]:
        """The copies that a name means: those still to be placed, or else those `placed`."""
        return copies_meant(fleet.named(name), lambda ship: (ship.name in self.berths) == placed)

    def with_ship(self, ship: Ship, cells: Iterable[Cell]) -> "Layout":
        """This layout with one more ship, or with that ship on other cells."""
        return Layout(self._grid, self.berths.set(ship.name, Berth(ship, self._grid.set_of(cells))))

    def without_ship(self, name: str) -> "Layout":
        """This layout less the ship of that name, which must be in it."""
        return Layout(self._grid, self.berths.without(name))
