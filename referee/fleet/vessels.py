"""Ships of one cell, with a heading, that lie in plain sight on squares or hexes."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Generic, Self, TypeVar

from attrs import evolve, frozen

from referee.frozen import FrozenMap
from referee.grid import Cell, CellSet, Heading


@frozen
class Vessel:
    """A seat's ship on a cell. `masts` are the hits that it can still take, `lost` those taken."""

    name: str
    kind: str
    seat: str
    cell: Cell
    heading: Heading
    masts: int = 1
    lost: int = 0

    def damaged(self, hits: int) -> Self:
        """The ship with up to so many more masts lost. With none left, it is sunk."""
        lost = max(0, min(hits, self.masts))
        return evolve(self, masts=self.masts - lost, lost=self.lost + lost)

    def mended(self, masts: int) -> Self:
        """The ship with up to so many of its lost masts back."""
        back = max(0, min(masts, self.lost))
        return evolve(self, masts=self.masts + back, lost=self.lost - back)


V = TypeVar("V", bound=Vessel)


@frozen
class OpenSea(Generic[V]):
    """The base of an `@attrs.frozen` position. `ships` holds each `Vessel` by name."""

    ships: FrozenMap[str, V]

    @property
    def afloat(self) -> FrozenMap[str, V]:
        """Those of the `ships` that have a mast left."""
        return FrozenMap({name: ship for name, ship in self.ships.items() if ship.masts})

    def ships_on(self, cell: Cell) -> tuple[V, ...]:
        """The ships on a cell."""
        return tuple([ship for ship in self.ships.values() if ship.cell == cell])

    def ships_of(self, seat: str) -> list[V]:
        """A seat's ships."""
        return [ship for ship in self.ships.values() if ship.seat == seat]

    def with_ship(self, ship: V, **changes: Any) -> Self:
        """The position with a ship added or put in its own place, after any changes to it."""
        ship = evolve(ship, **changes) if changes else ship
        return evolve(self, ships=self.ships.set(ship.name, ship))

    def without_ship(self, name: str) -> Self:
        """The position less the ship of that name, which must be in it."""
        return evolve(self, ships=self.ships.without(name))

    def advanced(self, names: Iterable[str], water: CellSet) -> tuple[Self, list[str]]:
        """The position once those ships go a cell ahead at once, and the names of any that stop.

        A ship stops short of a cell that is no `water`, that held a ship, or that another wants.
        """
        movers = [self.ships[name] for name in names]
        wanted = {ship.name: water.grid.step(ship.cell, ship.heading) for ship in movers}
        claims = Counter([*wanted.values(), *(ship.cell for ship in self.ships.values())])
        sea, stopped = self, []
        for name, cell in wanted.items():
            if cell in water and claims[cell] == 1:
                sea = sea.with_ship(self.ships[name], cell=cell)
            else:
                stopped.append(name)
        return sea, stopped
