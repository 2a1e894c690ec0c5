"""What there is to know in Broadside. Nothing is secret: the deck has no order until drawn."""

from functools import lru_cache
from typing import TypeAlias

from attrs import field, frozen

from referee import fleet, rules
from referee.cards import PLAYING_CARDS, Deck, Pile
from referee.fleet import Fleet, OpenSea, Ship
from referee.frozen import FrozenMap
from referee.grid import CellSet, Grid, Heading, Terrain
from referee.text import called
from referee_broadside.content import ExtraCard
from referee_broadside.ships import BLUE_FLEET, MERCHANT, RED_FLEET

PLACING = "placing"
"""The phase in which ships are set up."""
SAILING = "sailing"
"""The phase of all the turns."""

PHASES = {
    PLACING: "Blue places its ships, and then Red.",
    SAILING: "A seat gives its ships their orders, and ends its turn.",
}


@frozen
class Settings:
    """The terms of a match. `blue` and `red` are the seats that play those colours.

    `dots` are the white dots, and `south` all that lies south of the whole island. House rules
    add the `extra_cards`, and each seat's `extra_ships`.
    """

    grid: Grid
    map: Terrain
    dots: CellSet
    south: CellSet
    blue: str
    red: str
    extra_cards: tuple[ExtraCard, ...] = ()
    extra_ships: FrozenMap[str, tuple[Ship, ...]] = field(factory=FrozenMap)
    _fleets: FrozenMap[str, Fleet] = field(init=False, eq=False, repr=False)

    @property
    def deck(self) -> Deck:
        """All the cards of this match."""
        if not (names := [card.name for card in self.extra_cards]):
            return PLAYING_CARDS
        return Deck((*PLAYING_CARDS.cards, *names), PLAYING_CARDS.spellings)

    @property
    def fleets(self) -> FrozenMap[str, Fleet]:
        """Each seat's ships, before any house rule adjusts `fleet`."""
        return self._fleets

    @_fleets.default
    def _muster(self) -> FrozenMap[str, Fleet]:
        fleets = {self.blue: BLUE_FLEET, self.red: RED_FLEET}
        for seat, extra in self.extra_ships.items():
            fleets[seat] = Fleet((*fleets[seat], *extra))
        return FrozenMap(fleets)

    def berths(self, seat: str) -> CellSet:
        """Where the seat sets up. If Blue has more ships than dots, it may use the stars around."""
        if seat != self.blue:
            return self.south
        if len(self.fleets[seat]) <= len(self.dots):
            return self.dots
        return self.dots.spread()


class Vessel(fleet.Vessel):
    """A ship that has been placed, with the `masts` that stand and those that it has `lost`."""

    __slots__ = ()

    @property
    def is_merchant(self) -> bool:
        """Whether its fate decides the game."""
        return self.kind == MERCHANT

    def __str__(self) -> str:
        return called(self.name)


@frozen
class Sea(OpenSea[Vessel]):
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

    @gauge.default
    def _read_the_gauge(self) -> FrozenMap[Heading, int]:
        return _reading(self._hulls, self.wind)

    def alongside(self, ship: Vessel) -> list[Vessel]:
        """The ship's enemies on the eight stars around it."""
        enemies = (other for other in self.ships.values() if other.seat != ship.seat)
        return [enemy for enemy in enemies if enemy.cell.distance(ship.cell) <= 1]


@lru_cache(maxsize=256)
def _reading(hulls: tuple[int, ...], wind: Heading) -> FrozenMap[Heading, int]:
    """The gauge turns with the wind, and its hulls run clockwise from the way that it blows."""
    return FrozenMap({heading: hulls[wind.turn_to(heading) % 8] for heading in Heading})


View: TypeAlias = rules.View[Settings, Sea, None]
Step: TypeAlias = rules.Step[Settings, Sea, None]
World: TypeAlias = rules.World[Settings, Sea, None]
