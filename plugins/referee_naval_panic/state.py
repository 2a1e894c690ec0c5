"""What there is to know in Naval Panic, and who knows it."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Literal, TypeAlias

from attrs import field, frozen

from referee import rules
from referee.cards import Deck, Pile
from referee.frozen import FrozenMap, quick
from referee.grid import Cell, CellSet, Grid
from referee.text import fold
from referee_naval_panic import bending
from referee_naval_panic.board import GRID
from referee_naval_panic.ships import DECK, KINDS, SPELLINGS, Fleet, Kind, Ship, ShipClass, in_order

DRAFT = "draft"
"""The phase in which ships are won."""
LINE_UP = "line-up"
"""The phase in which ships are placed."""
ROLLING = "rolling"
"""The phase in which a seat names a type."""
MOVING = "moving"
"""The phase in which it moves a ship."""
ATTACKING = "attacking"
"""The phase in which it picks an enemy."""

UNDER_WAY = (ROLLING, MOVING, ATTACKING)
PHASES = {
    DRAFT: "All seats draw and pass cards at once, to win ships.",
    LINE_UP: "Both sides place their ships.",
    ROLLING: "A seat names a type of ship, and rolls its die.",
    MOVING: "That seat moves a ship by the count.",
    ATTACKING: "That seat picks which of several enemies its ship fights.",
}

HAND = 4
"""How many cards are dealt to a seat, and how many of a kind win a ship."""


@frozen
class Settings:
    """The terms of a match. `side` gives each seat's, and `added` the house rules' types."""

    grid: Grid
    mode: Literal["race", "battle"]
    path: Literal["straight", "bending"]
    winner: Literal["first-off", "most-in-port"]
    side: FrozenMap[str, str]
    added: FrozenMap[Kind, ShipClass] = field(factory=FrozenMap)

    @cached_property
    def _usual(self) -> tuple[Kind, ...]:
        """The game's types. One that a house rule adds under the same name takes its place."""
        return tuple(kind for kind in KINDS if fold(kind) not in map(fold, self.added))

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """Every type of ship in this match."""
        return in_order([*self._usual, *self.added])

    @cached_property
    def deck(self) -> Deck:
        """The cards of all those types, with every way to write one."""
        cards = [kind for kind, added in self.added.items() for _ in range(added.cards)]
        names = {kind + plural: kind for kind in self.added for plural in ("s", "")}
        taken = set(map(fold, names))
        usual = {s: k for s, k in SPELLINGS.items() if k in self._usual and fold(s) not in taken}
        return Deck(
            (*(k for k in DECK.cards if k in self._usual), *cards), FrozenMap(names | usual)
        )


@quick
@frozen
class Draft:
    """A round of the draft as all see it: how many cards are where, but never which.

    `passed` counts those that lie waiting for each seat to draw them.
    """

    dealer: str
    hands: FrozenMap[str, int]
    passed: FrozenMap[str, int]
    stock: int
    discards: int


@quick
@frozen
class FaceDown:
    """The cards in nobody's hand, which only the referee knows. `passed` has the oldest first."""

    stock: Pile
    discards: Pile
    passed: FrozenMap[str, tuple[Kind, ...]]


@frozen
class Sea:
    """The ships on the board, by square, and the set of those squares, which follows from them."""

    ships: FrozenMap[Cell, Ship]
    occupied: CellSet = field(init=False)

    @occupied.default
    def _squares_of_ships(self) -> CellSet:
        return GRID.set_of(self.ships)

    @cached_property
    def reach(self) -> Callable[[str, Cell, int, CellSet], bending.Reach]:
        """The search for bending courses, whose results a move's choices and checks share."""
        return cache(bending.reach)

    def put(self, cell: Cell, ship: Ship, leaving: Cell | None = None) -> "Sea":
        """The same with a ship on a free square, and no longer on the one that it is `leaving`."""
        others = self.ships.without(leaving) if leaving else self.ships
        if cell in others:
            raise ValueError(f"{cell} cannot hold two ships, so free-square cannot be waived")
        return Sea(others.set(cell, ship))

    def without(self, cell: Cell) -> "Sea":
        """The same with that square cleared."""
        return Sea(self.ships.without(cell))

    def of(self, side: str) -> Iterator[tuple[Cell, Kind]]:
        """Where each ship of a side is, and its type."""
        return ((cell, ship.kind) for cell, ship in self.ships.items() if ship.side == side)


@frozen
class Throw:
    """A roll that is still to be moved: the type that was named, and the count."""

    ship: Kind
    count: int


@quick
@frozen
class Public:
    """What everyone knows. `fleets`, `unplaced` and `in_port` are by side.

    `first` is the seat that rolls first, and `attacker` the square of a ship with an enemy to pick.
    """

    fleets: FrozenMap[str, Fleet]
    unplaced: FrozenMap[str, Fleet]
    in_port: FrozenMap[str, int]
    sea: Sea
    first: str
    draft: Draft | None = None
    throw: Throw | None = None
    attacker: Cell | None = None


Hand: TypeAlias = tuple[Kind, ...]
"""A seat's secret. It is kept sorted, so that equal hands are equal."""

View: TypeAlias = rules.View[Settings, Public, Hand]
Step: TypeAlias = rules.Step[Settings, Public, Hand]
World: TypeAlias = rules.World[Settings, Public, Hand]


def own_side(view: View) -> str:
    return view.settings.side[view.seat]


def draft_of(view: View) -> Draft:
    assert view.public.draft is not None
    return view.public.draft


def throw_of(view: View) -> Throw:
    assert view.public.throw is not None
    return view.public.throw


def four_of_a_kind(hand: Hand | None) -> Kind | None:
    return next((card for card in hand if hand.count(card) >= HAND), None) if hand else None
