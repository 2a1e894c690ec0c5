"""Ships, the places that they can be in, and how both are written."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from attrs import evolve, frozen

from referee import Unreadable
from referee.fleet import MOST_SHIPS as MOST_SHIPS
from referee.fleet import name_copies, read_copies
from referee.frozen import quick
from referee.rules import Fault
from referee.text import fold, printable, quote, split, tidy, unquote
from referee_battle_board.classes import (
    Added,
    could_be_a_class,
    kinds_with,
    names_a_class,
    read_kind,
)

Zone: TypeAlias = Literal["scouts", "screened", "screen", "line", "submarines"]
Whereabouts: TypeAlias = Literal[
    Zone, "unplaced", "repair pool", "port", "sunk this turn", "locker"
]

ZONES: tuple[Zone, ...] = get_args(Zone)
AT_SEA = ("unplaced", *ZONES)
SUNK = ("sunk this turn", "locker")

MOST_ATTACK, MOST_DEFENCE = 99, 10
LONGEST_NAME = 60

NO_NAME = "{ship:quoted} is no name: it needs a letter or a digit, and no control code"
LONG_NAME = "{ship:quoted} is past the limit of {most} characters for a name"
BAD_FACTOR = "{ship} has {factor} {number}; the factor is 0 to {most}"
BAD_COPIES = "{ship} comes in 1 to {most} copies, not {copies}"

_MARKS = {
    mark + answer: (what, "no" if answer in ("no", "false") else "yes")
    for mark, what in (("damaged", "damage"), ("facedown", "flip"))
    for answer in ("", "yes", "true", "no", "false")
}

_EXAMPLE = "Resolute (BB, attack 8, defence 3)"
_ENTRY = re.compile(r'("(?:[^"]|"")*+"|“[^“”]*+”|[^()\[\]"“,;]+) ?[(\[]([^()\[\]]*)[)\]]')
_DETAIL = re.compile(r"[,;]| (?=attack|defen[cs]e|damaged|face|copies)", re.IGNORECASE)
_FACTOR = re.compile(r"(attack|defen[cs]e|copies)[ :=]*+([0-9]{1,9})", re.IGNORECASE)
# Names that no reader could take for anything else.
_PLAIN_NAME = re.compile(r"[^\W\d_][\w .'’-]{0,59}")
_BEFORE_A_ZONE = ("battle", "in", "into", "to", "the")


# For the names of ships that exist, which are short. Every change to a force looks some up.
key_of = lru_cache(maxsize=4096)(fold)


@quick
@frozen
class Ship:
    """A counter. `place` is the one zone, pool or pile that it is in."""

    name: str
    kind: str
    attack: int
    defence: int
    damaged: bool = False
    face_down: bool = False
    place: Whereabouts = "unplaced"

    @property
    def details(self) -> str:
        """`BB, attack 8, defence 3, damaged`."""
        marks = ", damaged" * self.damaged + ", face down" * self.face_down
        return f"{self.kind}, attack {self.attack}, defence {self.defence}{marks}"

    def __str__(self) -> str:
        return f"{written(self.name)} ({self.details})"


def written(name: str) -> str:
    """A ship's name as an action holds it."""
    plain = _PLAIN_NAME.fullmatch(name) and not any(
        fold(name[word.start() :]) in _BEFORE_A_ZONE for word in re.finditer("[^ _-]+", name)
    )
    return quote(name, always=not plain)


def read_ship(text: str, added: Added = (), in_option: bool = False) -> tuple[Ship, int]:
    """`4 x Terrier (DD, attack 1, defence 8)` as a ship and the number of its copies."""
    text = tidy(text)
    copies, rest = read_copies(text)
    entry = _ENTRY.fullmatch(rest)
    if entry is None:
        raise Unreadable(
            "expected a ship such as '{example}', not {got:quoted}",
            code="expected-ship",
            example=_EXAMPLE,
            got=text,
        )
    name, given = tidy(unquote(entry[1])), dict[str, str]()
    if copies not in (None, 1):
        given["copies"] = str(copies)
    details = list(filter(None, map(str.strip, _DETAIL.split(entry[2]))))
    if in_option:
        _refuse_an_unknown_class(name, details, added)
    for detail in details:
        what, value = _read_detail(detail, added)
        if (what, value) == ("copies", "1"):
            continue  # A form says so by default, even with a number in front of the name.
        if what in given:
            raise Unreadable(
                "{ship:quoted} has its {detail} given twice",
                code="detail-twice",
                ship=name,
                detail=what,
            )
        given[what] = value
    for what in ("class", "attack", "defence"):
        if what not in given:
            raise Unreadable(
                "{ship:quoted} needs its {detail}, as in '{example}'",
                code="detail-missing",
                ship=name,
                detail=what,
                example=_EXAMPLE,
            )
    factors = int(given["attack"]), int(given["defence"])
    marks = given.get("damage") == "yes", given.get("flip") == "yes"
    kind = read_kind(given["class"], added)
    return Ship(name, kind, *factors, *marks), int(given.get("copies", 1))


def _refuse_an_unknown_class(ship: str, details: list[str], added: Added) -> None:
    """Among the many ships of an option, one whose class is unknown is named."""
    words = [word for word in details if could_be_a_class(word) and fold(word) not in _MARKS]
    try:
        if words:
            read_kind(next((word for word in words if names_a_class(word, added)), words[0]), added)
    except Unreadable as error:
        raise Unreadable(error.fault.within("{ship}: {}", ship=ship)) from None


def _read_detail(detail: str, added: Added) -> tuple[str, str]:
    word = fold(detail)
    if factor := _FACTOR.fullmatch(detail):
        return fold(factor[1]).replace("defense", "defence"), factor[2]
    if names_a_class(detail, added):
        return "class", detail
    if word in _MARKS:
        return _MARKS[word]
    if word.startswith(("attack", "defence", "defense")):
        problem = "expected a factor as a whole number, 0 or more, not {got:quoted}"
        raise Unreadable(problem, code="expected-factor", got=detail)
    known = [*kinds_with(added), "attack N", "defence N", "damaged", "face down"]
    raise Unreadable(Fault.unknown("class or detail", detail, known))


def fault_in(ship: Ship, copies: int) -> Fault | None:
    """Why there can be no such counters, if there cannot."""
    name = ship.name
    if not fold(name) or printable(name) != name:
        return Fault("no-name", NO_NAME, ship=name)
    if len(name) + (len(" 9999") if copies > 1 else 0) > LONGEST_NAME:
        return Fault("long-name", LONG_NAME, ship=name, most=LONGEST_NAME)
    for what, most in (("attack", MOST_ATTACK), ("defence", MOST_DEFENCE)):
        if (number := getattr(ship, what)) > most:
            return Fault("bad-factor", BAD_FACTOR, ship=name, factor=what, number=number, most=most)
    if not 1 <= copies <= MOST_SHIPS:
        return Fault("bad-copies", BAD_COPIES, ship=name, most=MOST_SHIPS, copies=copies)
    return None


def numbered(ship: Ship, copies: int, taken: Container[str], after: int = 0) -> list[Ship]:
    """The ship itself or, for several, copies with the lowest numbers that are not `taken`."""
    names = name_copies([ship.name] * copies, " ", taken, after)
    return [evolve(ship, name=name) for name in names]


class Roster:
    """A list of ships as it is read. `ships` are by folded name."""

    def __init__(self, most: int = MOST_SHIPS) -> None:
        self.ships: dict[str, Ship] = {}
        self._most = most
        # Each name's copies are numbered on from the last, so a long list is gone through once.
        self._copies = Counter[str]()

    def add(self, ship: Ship, copies: int) -> None:
        if fault := fault_in(ship, copies):
            raise Unreadable(fault)
        if copies == 1 and fold(ship.name) in self.ships:
            problem = "{ship:quoted} is listed twice; number the ships or give a quantity"
            raise Unreadable(problem, code="listed-twice", ship=ship.name)
        if len(self.ships) + copies > self._most:
            problem = "{ship} takes the list past the limit of {most} ships"
            raise Unreadable(problem, code="long-list", ship=ship.name, most=self._most)
        key = fold(ship.name)
        self.ships |= {
            fold(s.name): s for s in numbered(ship, copies, self.ships, self._copies[key])
        }
        self._copies[key] += copies if copies > 1 else 0


def read_ships(text: str, added: Added = (), most: int = MOST_SHIPS) -> tuple[Ship, ...]:
    """A list of ships, as an option holds it."""
    roster = Roster(most)
    for entry in () if fold(text) == "none" else split(text, ",;\n"):
        roster.add(*read_ship(entry, added, in_option=True))
    return tuple(roster.ships.values())


def write_ships(ships: Iterable[Ship]) -> str:
    return "; ".join(map(str, ships)) or "none"
