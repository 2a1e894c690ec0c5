"""The types of card as people write them: the game's own, and those that house rules add."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from attrs import field, frozen

from referee_war_at_sea.cards import LONGEST_NAME, TYPES, Type, key_of
from referee_war_at_sea.nations import SIDES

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
    "shore-battery": "shore batteries, coastal battery, installation",
}
_TYPES = {
    key_of(name) + plural: kind
    for kind, others in _ALSO_CALLED.items()
    for name in (kind, *others.split(", "))
    for plural in ("", "s")
}
_FAMILY = re.compile(r"(ship|installation|aircraft|submarine) ?[-:/(] ?(.+)", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]{1,30}(?:-[^\W\d_]{1,30}){0,3}")
_OTHER_FACTS = ("torpedo", "torpedoes", "landbased", *SIDES)


@frozen
class UnitType:
    """A type that a house rule `adds`, with a name such as `seaplane-tender`.

    It counts toward quotas, embarks and arrives `like` one of the game's. Players may also write it
    as any word that it is `also_called`.
    """

    name: str
    like: Type
    also_called: tuple[str, ...] = field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.like not in TYPES:
            raise ValueError(f"a type is like one of {', '.join(TYPES)}, not {self.like!r}")
        if self.name != self.name.lower() or not _NAME.fullmatch(self.name):
            raise ValueError(f"a type's name is small letters and hyphens, not {self.name!r}")
        others = (self.also_called,) if isinstance(self.also_called, str) else self.also_called
        object.__setattr__(self, "also_called", tuple(others))
        for name in (self.name, *others):
            if key_of(name) in _OTHER_FACTS:
                raise ValueError(f"{name!r} has a meaning on a card already")


Added: TypeAlias = Sequence[UnitType]


def types_with(added: Added) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*TYPES, *(each.name for each in added)]))


def like(kind: object, added: Added) -> object:
    return next((each.like for each in added if each.name == kind), kind)


def type_of(text: str, added: Added = ()) -> str | None:
    """The type in `destroyer`, `Ship - Destroyer` or `Motor Torpedo Boat`."""
    if len(text) > LONGEST_NAME:
        return None
    if known := _called(key_of(text), added):
        return known
    if found := _FAMILY.fullmatch(text):
        family, own = _TYPES.get(found[1].lower()), _called(key_of(found[2]), added)
        # Whatever else it is called, an `Aircraft - Seaplane` is an aircraft.
        fits = family in (None, like(own, added))
        return (own or family) if own is None or fits else None
    return None


def _called(key: str, added: Added) -> str | None:
    for each in added:
        if any(key in (name, f"{name}s") for name in map(key_of, (each.name, *each.also_called))):
            return each.name
    return _TYPES.get(key)
