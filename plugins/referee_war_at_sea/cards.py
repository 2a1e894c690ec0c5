"""A card's facts, and its name and type as people write them."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from attrs import field, frozen

from referee import Unreadable
from referee.text import count, printable, quote, shown, tidy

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

_LONGEST_NAME = 120
_ACCENTS = re.compile("[\u0300-\u036f\u02b9-\u02bf]")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# A number could be taken for a count or a copy, and these words for part of the action.
_MISTAKABLE = re.compile(r"[0-9×]|(?<!\w)(?:on|in|at|row)(?!\w)|^[^\w]", re.IGNORECASE)


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """What is left of a name without its case, spacing, accents and punctuation."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_STROKES)
    return "".join(letter for letter in plain if unicodedata.category(letter)[0] in "LNM")


@lru_cache(maxsize=8192)
def written(name: str) -> str:
    """A card's name as the notation writes it."""
    return quote(name, always=_MISTAKABLE.search(name) is not None)


@frozen
class Card:
    """A unit's card. `squadrons` is for a carrier, and `rows` for a submarine's special area."""

    name: str
    type: Type
    points: int
    torpedo: bool = field(default=False, kw_only=True)
    squadrons: int | None = field(default=None, kw_only=True)
    land_based: bool = field(default=False, kw_only=True)
    rows: int | None = field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise Unreadable(f"a card's name is text, not {self.name!r:.80}")
        object.__setattr__(self, "name", name := tidy(self.name))
        if len(name) > _LONGEST_NAME:
            raise Unreadable(f"{shown(name)} is past the limit of {_LONGEST_NAME} letters a name")
        if not key_of(name) or printable(name) != name:
            raise Unreadable(f"a card's name needs letters or digits, not {shown(name)}")
        if self.type not in TYPES:
            raise Unreadable(f"a card's type is one of {', '.join(TYPES)}, not {self.type!r:.80}")
        for number in (self.points, self.squadrons or 0, self.rows or 0):
            if type(number) is not int or not 0 <= number <= LARGEST:
                raise Unreadable(f"a card's numbers are from 0 to {LARGEST}, not {number!r:.80}")

    def __str__(self) -> str:
        return f"{written(self.name)} ({facts_of(self)})"


def facts_of(card: Card, unit: str = "") -> str:
    """`carrier, 25, 3 squadrons`. Two cards have the same facts just when this is the same."""
    facts = (
        card.type,
        f"{card.points}{unit}",
        card.torpedo and "torpedo",
        card.squadrons is not None and count(card.squadrons, "squadron"),
        card.land_based and "land-based",
        card.rows is not None and count(card.rows, "row"),
    )
    return ", ".join(fact for fact in facts if fact)


# A battlecruiser is left out on purpose: only its card can say which quota it meets.
_ALSO_CALLED: dict[Type, str] = {
    "battleship": "BB",
    "carrier": "aircraft carrier, fleet carrier, light carrier, escort carrier, CV, CVL, CVE",
    "cruiser": "heavy cruiser, light cruiser, CA, CL",
    "destroyer": "destroyer escort, DD",
    "torpedo-boat": "motor torpedo boat, MTB, PT boat",
    "submarine": "sub, U-boat, SS",
    "aircraft": "plane, fighter, bomber, dive bomber, torpedo bomber, patrol bomber",
    "auxiliary": "auxiliaries, aux",
    "shore-battery": "shore batteries, coastal battery",
}
_TYPES = {
    key_of(name) + plural: kind
    for kind, others in _ALSO_CALLED.items()
    for name in (kind, *others.split(", "))
    for plural in ("", "s")
}
_FAMILY = re.compile(r"(ship|installation|aircraft|submarine) ?[-:/(] ?(.+)", re.IGNORECASE)


def type_of(text: str) -> Type | None:
    """The type in `destroyer`, `Ship - Destroyer` or `Motor Torpedo Boat`."""
    if known := _TYPES.get(key_of(text)):
        return known
    if found := _FAMILY.fullmatch(text):
        family, own = _TYPES.get(found[1].lower()), _TYPES.get(key_of(found[2]))
        return own if family in (None, own) else None
    return None
