"""The six types of ship, their dice and their cards, and any that house rules add."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from attrs import frozen

from referee.cards import Deck
from referee.dice import D4, D6, D8, D12, D20, Die
from referee.frozen import FrozenMap
from referee.text import count, listing

Kind: TypeAlias = str
"""The name of a type of ship."""

DICE: Mapping[Kind, Die] = {
    "mine-layer": D4,
    "merchant": D6,
    "u-boat": D8,
    "destroyer": Die(10, lowest=0),
    "armored-cruiser": D12,
    "light-cruiser": D20,
}
KINDS = tuple(DICE)
LETTERS: Mapping[Kind, str] = dict(zip(KINDS, ("ML", "M", "U", "D", "AC", "LC"), strict=True))

SUPPLY = 10
"""How many ships there are of each type, for both sides together."""

_OTHER_NAMES: Mapping[str, Kind] = {
    "merchant ship": "merchant",
    "armed merchant": "merchant",
    "armed merchant ship": "merchant",
    "armoured cruiser": "armored-cruiser",
    "lt cruiser": "light-cruiser",
    "lt. cruiser": "light-cruiser",
}
SPELLINGS: Mapping[str, Kind] = {
    name + plural: kind
    for name, kind in [*zip(KINDS, KINDS, strict=True), *_OTHER_NAMES.items()]
    for plural in ("", "s")
}

DECK = Deck(KINDS * 4, FrozenMap(SPELLINGS))

Fleet: TypeAlias = FrozenMap[Kind, int]
"""How many ships of each type, `in_order`. A type with none is left out."""


@frozen
class Ship:
    """A ship on the board."""

    side: str
    kind: Kind


@frozen
class ShipClass:
    """A type of ship that a house rule `adds`: its die, the `letters` on its counter, and `cards`.

    With fewer than four cards it cannot be won in the draft, only given in a fleet.
    """

    name: str
    die: Die
    letters: str
    cards: int = 4


def in_order(kinds: Iterable[Kind]) -> tuple[Kind, ...]:
    """The usual types, slowest first, and then added ones by name."""
    return tuple(sorted(kinds, key=_rank))


@lru_cache(maxsize=256)
def _rank(kind: Kind) -> tuple[int, Kind]:
    return (*KINDS, kind).index(kind), kind


def fleet_of(numbers: Mapping[Kind, int]) -> Fleet:
    return FrozenMap({kind: numbers[kind] for kind in in_order(numbers) if numbers[kind]})


def plus(fleet: Fleet, kind: Kind, more: int) -> Fleet:
    return fleet_of(fleet.set(kind, fleet.get(kind, 0) + more))


def in_words(fleet: Mapping[Kind, int]) -> str:
    """`2 u-boats and 1 destroyer`."""
    return listing(count(number, kind) for kind, number in fleet.items()) or "no ship"
