"""How actions name ships, zones and boxes."""

from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.rules import Action, Words
from referee.text import tidy
from referee_battle_board.chart import BOXES, Box
from referee_battle_board.ships import ZONES, Zone, written
from referee_battle_board.state import Guns

ZONE_WORDS: dict[str, Zone] = {zone: zone for zone in ZONES}
ZONE_WORDS |= {"battle line": "line", "screened ships": "screened", "subs": "submarines"}
GUNS: dict[str, Guns] = {
    "line": "line",
    "battle line": "line",
    "screen": "screen",
    "secondaries": "screen",
    "torpedoes": "torpedoes",
    "torpedo": "torpedoes",
    "submarines": "submarines",
    "subs": "submarines",
    "ASW": "ASW",
}
_BOX_WORDS: dict[str, Box] = {box: box for box in BOXES}


def _tidied(action: Action, *names: str) -> tuple[str, ...]:
    """Ships' names as a record would read them."""
    if not names or not all(names := tuple(map(tidy, names))):
        problem = "'{action}' needs the name of a ship"
        raise Unreadable(problem, code="needs-ship", action=action.keyword())
    return names


class OfOneShip(Action):
    """An action that names a `ship`."""

    __slots__ = ()
    ship: str

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        object.__setattr__(self, "ship", *_tidied(self, self.ship))

    def __str__(self) -> str:
        return self.words.format(ship=written(self.ship), result=getattr(self, "result", ""))


@frozen
class OfShips(Action):
    """An action that names some `ships`."""

    ships: tuple[str, ...]

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        object.__setattr__(self, "ships", _tidied(self, *self.ships))

    @classmethod
    def read(cls, words: Words) -> Self:
        names = [words.name("a ship's name")]
        while not words.done:
            words.mark(",;")
            names.append(words.name("a ship's name"))
        return cls(tuple(names))

    def __str__(self) -> str:
        listed = ", ".join(map(written, self.ships))
        return self.words.format(ships=listed, zone=getattr(self, "zone", ""))


@frozen
class OfAResult(OfOneShip):
    """An action that gives a `result` to a ship."""

    result: Box
    ship: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_box(words), words.name("the ship's name"))


def read_zone(words: Words) -> Zone:
    words.accept("the")
    words.accept("enemy")
    return ZONE_WORDS[words.accept(*ZONE_WORDS) or words.one_of(ZONES, "zone")]


def read_box(words: Words) -> Box:
    return _BOX_WORDS[words.one_of(BOXES, "result")]
