"""A card's facts, and its name and type as people write them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from attrs import field, frozen

from referee import Unreadable
from referee.frozen import FrozenMap
from referee.text import count, printable, quote, tidy
from referee_war_at_sea.nations import SIDES, Side, side_of

Type: TypeAlias = Literal[
    "battleship",
    "carrier",
    "cruiser",
    "destroyer",
    "torpedo-boat",
    "submarine",
    "aircraft",
    "auxiliary",
    "shore-battery",
]
TYPES: tuple[Type, ...] = get_args(Type)

MOST_CARDS = 500
LARGEST = 999_999
LONGEST_NAME = 120
LONGEST_CARD = 20_000
MOST_DETAILS = 256

_ACCENTS = re.compile("[\u0300-\u036f\u02b9-\u02bf]")
_NO_LETTERS = re.compile("[^a-z0-9]+")
_TYPE = re.compile(r"[^\W\d_][\w /:.'-]{0,119}(?:\([\w -]{1,120}\))?")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# A number could be taken for a count or a copy, and these words for part of the action.
_MISTAKABLE = re.compile(r"[0-9×]|(?<!\w)(?:on|in|at|row)(?!\w)|^[^\w]", re.IGNORECASE)


def key_of(name: str) -> str:
    """What is left of a name without its case, spacing, accents and punctuation."""
    # Only short texts are remembered, which bounds the cache's size.
    return _remembered_key(name) if len(name) <= LONGEST_NAME else _key(name)


def _key(name: str) -> str:
    if name.isascii():
        return _NO_LETTERS.sub("", name.lower())
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_STROKES)
    return "".join(letter for letter in plain if unicodedata.category(letter)[0] in "LNM")


_remembered_key = lru_cache(maxsize=8192)(_key)


@lru_cache(maxsize=8192)
def written(name: str) -> str:
    """A card's name as the notation writes it."""
    return quote(name, always=_MISTAKABLE.search(name) is not None)


@frozen
class Card:
    """A unit's card. `squadrons` is for a carrier, and `rows` for a submarine's special area.

    The `nation` gives the `side`, unless that is given. `details` holds a collection's other
    columns as text, by headings such as `hull_points`, for house rules to use.
    """

    name: str
    type: str
    points: int
    torpedo: bool = field(default=False, kw_only=True)
    squadrons: int | None = field(default=None, kw_only=True)
    land_based: bool = field(default=False, kw_only=True)
    rows: int | None = field(default=None, kw_only=True)
    nation: str | None = field(default=None, kw_only=True)
    side: Side | None = field(default=None, kw_only=True)
    year: int | None = field(default=None, kw_only=True)
    details: FrozenMap[str, str] = field(factory=FrozenMap, kw_only=True, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "name", _name("name", self.name))
        # Whether the match has that type is for a rule to say.
        if not (isinstance(self.type, str) and _TYPE.fullmatch(self.type)):
            problem, got = "a card's type is one of {known:or}, not {got}", f"{self.type!r:.80}"
            raise Unreadable(problem, code="bad-type", known=TYPES, got=got)
        for number in (self.points, self.squadrons or 0, self.rows or 0):
            _hold_to(LARGEST, number)
        _hold_to(9999, self.year or 0)
        if self.nation is not None:
            object.__setattr__(self, "nation", nation := _name("nation", self.nation))
            object.__setattr__(self, "side", self.side or side_of(nation))
        if self.side not in (None, *SIDES):
            problem, got = "a card's side is {known:or}, not {got}", f"{self.side!r:.80}"
            raise Unreadable(problem, code="bad-side", known=SIDES, got=got)
        if self.details or not isinstance(self.details, FrozenMap):
            object.__setattr__(self, "details", _details(self.details))
            if len(self.details) > MOST_DETAILS or len(in_full(self)) > LONGEST_CARD - 20:
                raise Unreadable(
                    "{name:quoted} is past the limit of {most} letters or {columns} details a card",
                    code="too-many-details",
                    name=self.name,
                    most=LONGEST_CARD,
                    columns=MOST_DETAILS,
                )

    def __str__(self) -> str:
        origin = (
            self.nation and f"nation {quote(self.nation)}",
            self.side,
            self.year is not None and f"year {self.year}",
        )
        return f"{written(self.name)} ({', '.join([facts_of(self), *(x for x in origin if x)])})"


def _name(what: str, given: object) -> str:
    if not isinstance(given, str):
        problem = "a card's {what} is text, not {got}"
        raise Unreadable(problem, code="name-not-text", what=what, got=f"{given!r:.80}")
    if len(name := tidy(given)) > LONGEST_NAME:
        problem = "{got:quoted} is past the limit of {most} letters a {what}"
        raise Unreadable(problem, code="name-too-long", got=name[:80], most=LONGEST_NAME, what=what)
    if not key_of(name) or printable(name) != name:
        problem = "a card's {what} needs letters or digits, not {got:quoted}"
        raise Unreadable(problem, code="name-without-letters", what=what, got=name)
    return name


def _hold_to(most: int, number: object) -> None:
    if type(number) is not int or not 0 <= number <= most:
        problem = "a card's numbers are from 0 to {most}, not {got}"
        raise Unreadable(problem, code="bad-number", most=most, got=f"{number!r:.80}")


def _details(given: object) -> FrozenMap[str, str]:
    if not isinstance(given, Mapping) or any(type(x) is not str for p in given.items() for x in p):
        problem = "a card's details are texts by their headings, not {got}"
        raise Unreadable(problem, code="bad-details", got=f"{given!r:.80}")
    return FrozenMap({printable(tidy(k)): printable(tidy(v)) for k, v in given.items()})


def in_full(card: Card) -> str:
    """The card with its details, so that a record needs no collection."""
    details = (f", {quote(k, always=True)} = {quote(v)}" for k, v in card.details.items())
    return f"{str(card)[:-1]}{''.join(details)})"


def facts_of(card: Card, unit: str = "") -> str:
    """`carrier, 25, 3 squadrons`. Two cards play alike just when this is the same."""
    facts = (
        card.type,
        f"{card.points}{unit}",
        card.torpedo and "torpedo",
        card.squadrons is not None and count(card.squadrons, "squadron"),
        card.land_based and "land-based",
        card.rows is not None and count(card.rows, "row"),
    )
    return ", ".join(fact for fact in facts if fact)
