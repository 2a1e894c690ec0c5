"""Ships, the places that they can be in, and how both are written."""

import re
from collections.abc import Container, Iterable
from typing import Literal, TypeAlias, get_args

from attrs import evolve, frozen

from referee import Unreadable
from referee.fleet import read_copies
from referee.text import fold, printable, quote, shown, split, tidy, unknown, unquote

Kind: TypeAlias = Literal["BB", "B", "BC", "AC", "PC", "DD", "CV", "SUB", "transport", "convoy"]
Zone: TypeAlias = Literal["scouts", "screened", "screen", "line", "submarines"]
Whereabouts: TypeAlias = Literal[
    Zone, "unplaced", "repair pool", "port", "sunk this turn", "locker"
]

KINDS: tuple[Kind, ...] = get_args(Kind)
ZONES: tuple[Zone, ...] = get_args(Zone)
HEAVY, LIGHT = ("BB", "B", "BC"), ("AC", "PC", "DD")
AT_SEA = ("unplaced", *ZONES)
SUNK = ("sunk this turn", "locker")

MOST_SHIPS = 500
MOST_ATTACK, MOST_DEFENCE = 99, 10
LONGEST_NAME = 60

_SPELT_OUT: dict[str, Kind] = {
    "battleship": "BB",
    "battlecruiser": "BC",
    "armouredcruiser": "AC",
    "armoredcruiser": "AC",
    "protectedcruiser": "PC",
    "destroyer": "DD",
    "carrier": "CV",
    "submarine": "SUB",
}
_KIND_NAMES = {fold(kind): kind for kind in KINDS} | _SPELT_OUT

_EXAMPLE = "Resolute (BB, attack 8, defence 3)"
_ENTRY = re.compile(r'("(?:[^"]|"")*+"|“[^“”]*+”|[^()\[\]"“,;]+) ?[(\[]([^()\[\]]*)[)\]]')
_DETAIL = re.compile(r"[,;]| (?=attack|defen[cs]e|damaged|face)", re.IGNORECASE)
_FACTOR = re.compile(r"(attack|defen[cs]e)[ :=]*([0-9]{1,9})", re.IGNORECASE)
# Names that no reader could take for anything else.
_PLAIN_NAME = re.compile(r"[^\W\d_][\w .'’-]{0,59}")
_BEFORE_A_ZONE = ("battle", "in", "into", "to", "the")


@frozen
class Ship:
    """A counter. `place` is the one zone, pool or pile that it is in."""

    name: str
    kind: Kind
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


def read_kind(text: str) -> Kind:
    if fold(text) not in _KIND_NAMES:
        raise Unreadable(unknown("class", text, KINDS))
    return _KIND_NAMES[fold(text)]


def read_ship(text: str) -> tuple[Ship, int]:
    """`4 x Terrier (DD, attack 1, defence 8)` as a ship and the number of its copies."""
    text = tidy(text)
    copies, rest = read_copies(text)
    entry = _ENTRY.fullmatch(rest)
    if entry is None:
        raise Unreadable(f"expected a ship such as '{_EXAMPLE}', not {shown(text)}")
    name, given = tidy(unquote(entry[1])), dict[str, str]()
    for detail in filter(None, map(str.strip, _DETAIL.split(entry[2]))):
        what, value = _read_detail(detail)
        if what in given:
            raise Unreadable(f"{shown(name)} has its {what} given twice")
        given[what] = value
    for what in ("class", "attack", "defence"):
        if what not in given:
            raise Unreadable(f"{shown(name)} needs its {what}, as in '{_EXAMPLE}'")
    factors = int(given["attack"]), int(given["defence"])
    ship = Ship(name, read_kind(given["class"]), *factors, "damage" in given, "flip" in given)
    return ship, 1 if copies is None else copies


def _read_detail(detail: str) -> tuple[str, str]:
    if factor := _FACTOR.fullmatch(detail):
        return "attack" if fold(factor[1]) == "attack" else "defence", factor[2]
    if fold(detail) in _KIND_NAMES:
        return "class", detail
    if mark := {"damaged": "damage", "facedown": "flip"}.get(fold(detail)):
        return mark, detail
    if fold(detail).startswith(("attack", "defence", "defense")):
        raise Unreadable(f"expected a factor as a whole number, 0 or more, not {shown(detail)}")
    raise Unreadable(
        unknown(
            "class or detail", detail, [*KINDS, "attack N", "defence N", "damaged", "face down"]
        )
    )


def fault_in(ship: Ship, copies: int) -> str | None:
    """Why there can be no such counters, if there cannot."""
    if not fold(ship.name) or printable(ship.name) != ship.name:
        return f"{shown(ship.name)} is no name: it needs a letter or a digit, and no control code"
    if len(ship.name) + (len(" 9999") if copies > 1 else 0) > LONGEST_NAME:
        return f"{shown(ship.name)} is past the limit of {LONGEST_NAME} characters for a name"
    if ship.attack > MOST_ATTACK:
        return f"{ship.name} has attack {ship.attack}; the factor is 0 to {MOST_ATTACK}"
    if ship.defence > MOST_DEFENCE:
        return f"{ship.name} has defence {ship.defence}; the factor is 0 to {MOST_DEFENCE}"
    if not 1 <= copies <= MOST_SHIPS:
        return f"{ship.name} comes in 1 to {MOST_SHIPS} copies, not {copies}"
    return None


def numbered(ship: Ship, copies: int, taken: Container[str]) -> list[Ship]:
    """The ship itself or, for several, copies with the lowest numbers that are not `taken`."""
    if copies == 1:
        return [ship]
    ships: list[Ship] = []
    number = 0
    while len(ships) < copies:
        number += 1
        if fold(name := f"{ship.name} {number}") not in taken:
            ships.append(evolve(ship, name=name))
    return ships


def enlist(ships: dict[str, Ship], ship: Ship, copies: int, most: int = MOST_SHIPS) -> None:
    """Add one entry of a list to `ships`, by folded name."""
    if fault := fault_in(ship, copies):
        raise Unreadable(fault)
    if copies == 1 and fold(ship.name) in ships:
        raise Unreadable(f"{shown(ship.name)} is listed twice; number the ships or give a quantity")
    if len(ships) + copies > most:
        raise Unreadable(f"{ship.name} takes the list past the limit of {most} ships")
    ships.update((fold(each.name), each) for each in numbered(ship, copies, ships))


def read_ships(text: str, most: int = MOST_SHIPS) -> tuple[Ship, ...]:
    """A list of ships, as an option holds it."""
    ships: dict[str, Ship] = {}
    for entry in () if fold(text) == "none" else split(text, ",;\n"):
        enlist(ships, *read_ship(entry), most)
    return tuple(ships.values())


def write_ships(ships: Iterable[Ship]) -> str:
    return "; ".join(map(str, ships)) or "none"
