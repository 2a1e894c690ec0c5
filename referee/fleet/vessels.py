"""Ships of one cell, with a heading, that lie in plain sight on squares or hexes."""

from typing import Any, Generic, Self, TypeVar

from attrs import evolve, frozen

from referee.frozen import FrozenMap
from referee.grid import Cell, Heading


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


class OpenSea(Generic[V]):
    """The base of an `@attrs.frozen` position whose field `ships` holds each `Vessel` by name."""

    __slots__ = ()

    ships: FrozenMap[str, V]

    def ships_on(self, cell: Cell) -> tuple[V, ...]:
        """The ships on a cell."""
        return tuple([ship for ship in self.ships.values() if ship.cell == cell])

    def ships_of(self, seat: str) -> list[V]:
        """A seat's ships."""
        return [ship for ship in self.ships.values() if ship.seat == seat]

    def with_ship(self, ship: V, **changes: Any) -> Self:
        """The position with a ship added or put in its own place, after any changes to it."""
        ship = evolve(ship, **changes) if changes else ship
        return evolve(self, ships=self.ships.set(ship.name, ship))  # type: ignore[misc]

    def without_ship(self, name: str) -> Self:
        """The position less the ship of that name, which must be in it."""
        return evolve(self, ships=self.ships.without(name))  # type: ignore[misc]
