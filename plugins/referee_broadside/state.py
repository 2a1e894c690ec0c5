"""What there is to know in Broadside. Nothing is secret: the deck has no order until drawn."""

from functools import lru_cache
from typing import TypeAlias

from attrs import field, frozen

from referee import rules
from referee.cards import Pile
from referee.frozen import FrozenMap
from referee.grid import Cell, CellSet, Grid, Heading, Terrain
from referee_broadside.ships import MERCHANT, called

PLACING, SAILING = "placing", "sailing"


@frozen
class Settings:
    """The terms of a match. `blue` and `red` are the seats that play those colours.

    `dots` are the white dots, and `south` all that lies south of the whole island.
    """

    grid: Grid
    map: Terrain
    dots: CellSet
    south: CellSet
    blue: str
    red: str


@frozen
class Vessel:
    """A ship that has been placed, with the `masts` that stand and those that it has `lost`."""

    name: str
    kind: str
    seat: str
    cell: Cell
    heading: Heading
    masts: int
    lost: int = 0

    @property
    def is_merchant(self) -> bool:
        """Whether its fate decides the game."""
        return self.kind == MERCHANT

    def __str__(self) -> str:
        return called(self.name)


@frozen
class Sea:
    """The whole position.

    `wind` is the way that the wind blows, and `gauge` the stars that it allows on each heading.
    `ships` are those on the board, and `ordered` those that have sailed in this turn. `turns`
    counts the turns that each seat has ended, and `deck` holds the cards not drawn yet.
    """

    wind: Heading
    _hulls: tuple[int, ...]
    deck: Pile
    turns: FrozenMap[str, int]
    ships: FrozenMap[str, Vessel] = field(factory=FrozenMap)
    ordered: frozenset[str] = frozenset()
    sunk: tuple[Vessel, ...] = ()
    escaped: tuple[Vessel, ...] = ()
    gauge: FrozenMap[Heading, int] = field(init=False, eq=False)
    _on: FrozenMap[Cell, tuple[Vessel, ...]] = field(init=False, eq=False, repr=False)

    @gauge.default
    def _read_the_gauge(self) -> FrozenMap[Heading, int]:
        return _reading(self._hulls, self.wind)

    @_on.default
    def _index(self) -> FrozenMap[Cell, tuple[Vessel, ...]]:
        # A house rule may let ships share a star.
        on: dict[Cell, tuple[Vessel, ...]] = {}
        for ship in self.ships.values():
            on[ship.cell] = (*on.get(ship.cell, ()), ship)
        return FrozenMap(on)

    def ships_on(self, cell: Cell) -> tuple[Vessel, ...]:
        """The ships on a star."""
        return self._on.get(cell, ())

    def ships_of(self, seat: str) -> list[Vessel]:
        """A seat's ships on the board."""
        return [ship for ship in self.ships.values() if ship.seat == seat]


@lru_cache(maxsize=256)
def _reading(hulls: tuple[int, ...], wind: Heading) -> FrozenMap[Heading, int]:
    """The gauge turns with the wind, and its hulls run clockwise from the way that it blows."""
    return FrozenMap({heading: hulls[wind.turn_to(heading) % 8] for heading in Heading})


View: TypeAlias = rules.View[Settings, Sea, None]
Step: TypeAlias = rules.Step[Settings, Sea, None]
