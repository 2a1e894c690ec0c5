"""The classes of ship: the board's own, and those that house rules add."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from attrs import field, frozen

from referee import Unreadable
from referee.rules import Fault
from referee.text import fold

Kind: TypeAlias = Literal["BB", "B", "BC", "AC", "PC", "DD", "CV", "SUB", "transport", "convoy"]

KINDS: tuple[Kind, ...] = get_args(Kind)
HEAVY, LIGHT = ("BB", "B", "BC"), ("AC", "PC", "DD")

_SPELT_OUT: dict[str, str] = {
    "battleship": "BB",
    "battlecruiser": "BC",
    "armouredcruiser": "AC",
    "armoredcruiser": "AC",
    "protectedcruiser": "PC",
    "destroyer": "DD",
    "carrier": "CV",
    "submarine": "SUB",
    "trs": "transport",
    "cp": "convoy",
}
_KIND_NAMES = {fold(kind): kind for kind in KINDS} | _SPELT_OUT
_LATER_CRUISERS = ("ca", "cl")
# In a ship's brackets, the other details begin with these words.
_NAME = re.compile(r"(?!.*\b(?:attack|defen[cs]e|damaged|face|copies))[^\W\d_]+(?:[ -][^\W\d_]+)*")
_LONGEST = 40


def could_be_a_class(word: str) -> bool:
    return len(word) <= _LONGEST and _NAME.fullmatch(word.lower()) is not None


@frozen
class ShipClass:
    """A class that a house rule `adds`. It is placed, scouts and fires `like` one of the board's.

    Players may also write it as any word that it is `also_called`.
    """

    name: str
    like: Kind
    also_called: tuple[str, ...] = field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.like not in KINDS:
            raise ValueError(f"a class is like one of {', '.join(KINDS)}, not {self.like!r}")
        others = (self.also_called,) if isinstance(self.also_called, str) else self.also_called
        object.__setattr__(self, "also_called", tuple(others))
        for name in (self.name, *others):
            if not could_be_a_class(name):
                raise ValueError(f"a class needs a name of letters, not {name!r}")


Added: TypeAlias = Sequence[ShipClass]


def kinds_with(added: Added) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*KINDS, *(each.name for each in added)]))


def _kind_of(text: str, added: Added) -> str | None:
    key = fold(text)
    named = (c.name for c in added if key in map(fold, (c.name, *c.also_called)))
    return next(named, None) or _KIND_NAMES.get(key)


def names_a_class(text: str, added: Added) -> bool:
    return bool(_kind_of(text, added)) or fold(text) in _LATER_CRUISERS


def read_kind(text: str, added: Added = ()) -> str:
    if kind := _kind_of(text, added):
        return kind
    if fold(text) in _LATER_CRUISERS:
        raise Unreadable(
            "the board has no class {word:quoted}: a cruiser is {known[0]} if it is armoured, "
            "or {known[1]} if it is protected or light",
            code="which-cruiser",
            word=text,
            known=("AC", "PC"),
        )
    raise Unreadable(Fault.unknown("class", text, kinds_with(added)))
