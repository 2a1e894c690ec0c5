"""Bringing ships to a combat."""

from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.rules import Action, Fault, Words
from referee_battle_board.actions.reading import (
    Naming,
    read_ships,
)
from referee_battle_board.classes import KINDS, ShipClass, could_be_a_class
from referee_battle_board.ships import Ship, read_ship


@frozen
class Muster(Naming):
    """Bring a ship to the combat. Add `damaged` or `face down`, or put `4 x` in front."""

    words = "muster {ship} ({kind}, attack {attack}, defence {defence})"
    ship: str
    kind: str
    attack: int
    defence: int
    copies: int = 1
    damaged: bool = False
    face_down: bool = False

    def __attrs_post_init__(self) -> None:
        Naming.__attrs_post_init__(self)
        # Whether the match has that class is for a rule to say.
        if self.kind not in KINDS and not could_be_a_class(self.kind):
            raise Unreadable(Fault.unknown("class", self.kind, KINDS))

    @classmethod
    def read(cls, words: Words) -> Self:
        ship, copies = read_ship(words.ahead, words.setup.added(ShipClass))
        words.place = len(words.text)
        factors = ship.attack, ship.defence
        return cls(ship.name, ship.kind, *factors, copies, ship.damaged, ship.face_down)

    def __str__(self) -> str:
        return f"muster {'' if self.copies == 1 else f'{self.copies} x '}{counter_of(self)}"


def counter_of(muster: Muster) -> Ship:
    factors = muster.attack, muster.defence
    return Ship(muster.ship, muster.kind, *factors, muster.damaged, muster.face_down)


@frozen
class Dismiss(Naming):
    """Take ships out of your muster."""

    words = "dismiss {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_ships(words))


@frozen
class Refit(Naming):
    """In the muster, make ships fit for sea: face up, undamaged and out of the repair pool."""

    words = "refit {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_ships(words))


@frozen
class Ready(Action):
    """Close your muster, and give your search number."""

    words = "ready search {search}"
    search: int

    @classmethod
    def keyword(cls) -> str:
        return "ready"

    @classmethod
    def read(cls, words: Words) -> Self:
        words.mark(",;")
        if not words.accept("search", "search number"):
            words.expected("'search' and your search number")
        return cls(words.number("the search number"))
