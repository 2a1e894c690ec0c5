"""Reads the ships, zones and boxes that actions name."""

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


class Naming(Action):
    """An action that names a `ship` or `ships`, which it holds as a record would read them."""

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        several = getattr(self, "ships", None)
        names = tuple(map(tidy, (getattr(self, "ship"),) if several is None else several))  # noqa: B009
        if not names or not all(names):
            raise Unreadable(
                "'{action}' needs the name of a ship", code="needs-ship", action=self.keyword()
            )
        object.__setattr__(self, *(("ship", names[0]) if several is None else ("ships", names)))

    def __str__(self) -> str:
        fields = {name: getattr(self, name, "") for name in ("result", "zone")}
        names = getattr(self, "ships", None) or [getattr(self, "ship")]  # noqa: B009
        listed = ", ".join(map(written, names))
        return self.words.format(ship=listed, ships=listed, **fields)


def read_ships(words: Words) -> tuple[str, ...]:
    names = [words.name("a ship's name")]
    while not words.done:
        words.mark(",;")
        names.append(words.name("a ship's name"))
    return tuple(names)


def read_zone(words: Words) -> Zone:
    words.accept("the")
    words.accept("enemy")
    return ZONE_WORDS[words.accept(*ZONE_WORDS) or words.one_of(ZONES, "zone")]


def read_box(words: Words) -> Box:
    return _BOX_WORDS[words.one_of(BOXES, "result")]
