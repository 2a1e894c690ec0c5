"""What the two sides and the table can do in a sea combat."""

from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.rules import Action, Words
from referee.text import tidy
from referee_battle_board.chart import BOXES, Box, Results
from referee_battle_board.ships import ZONES, Kind, Ship, Zone, read_ship, written
from referee_battle_board.state import Guns

_ZONES: dict[str, Zone] = {zone: zone for zone in ZONES}
_ZONES |= {"battle line": "line", "screened ships": "screened", "subs": "submarines"}
_GUNS: dict[str, Guns] = {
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
_BOXES: dict[str, Box] = {box: box for box in BOXES}


class _Naming(Action):
    """An action that names a `ship` or `ships`, which it holds as a record would read them."""

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        several = getattr(self, "ships", None)
        names = tuple(map(tidy, (getattr(self, "ship"),) if several is None else several))  # noqa: B009
        if not names or not all(names):
            raise Unreadable(f"'{self.keyword()}' needs the name of a ship")
        object.__setattr__(self, *(("ship", names[0]) if several is None else ("ships", names)))

    def __str__(self) -> str:
        fields = {name: getattr(self, name, "") for name in ("result", "zone")}
        names = getattr(self, "ships", None) or [getattr(self, "ship")]  # noqa: B009
        listed = ", ".join(map(written, names))
        return self.words.format(ship=listed, ships=listed, **fields)


def _read_ships(words: Words) -> tuple[str, ...]:
    names = [words.name("a ship's name")]
    while not words.done:
        words.mark(",;")
        names.append(words.name("a ship's name"))
    return tuple(names)


def _read_zone(words: Words) -> Zone:
    words.accept("the")
    words.accept("enemy")
    return _ZONES[words.accept(*_ZONES) or words.one_of(ZONES, "zone")]


def _read_box(words: Words) -> Box:
    return _BOXES[words.one_of(BOXES, "result")]


@frozen
class Muster(_Naming):
    """Bring a ship to the combat. Add `damaged` or `face down`, or put `4 x` in front."""

    words = "muster {ship} ({kind}, attack {attack}, defence {defence})"
    ship: str
    kind: Kind
    attack: int
    defence: int
    copies: int = 1
    damaged: bool = False
    face_down: bool = False

    @classmethod
    def read(cls, words: Words) -> Self:
        ship, copies = read_ship(words.ahead)
        words.place = len(words.text)
        factors = ship.attack, ship.defence
        return cls(ship.name, ship.kind, *factors, copies, ship.damaged, ship.face_down)

    def __str__(self) -> str:
        return f"muster {'' if self.copies == 1 else f'{self.copies} x '}{counter_of(self)}"


def counter_of(muster: Muster) -> Ship:
    factors = muster.attack, muster.defence
    return Ship(muster.ship, muster.kind, *factors, muster.damaged, muster.face_down)


@frozen
class Dismiss(_Naming):
    """Take ships out of your muster."""

    words = "dismiss {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_read_ships(words))


@frozen
class Refit(_Naming):
    """In the muster, make ships fit for sea: face up, undamaged and out of the repair pool."""

    words = "refit {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_read_ships(words))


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


@frozen
class Initiate(_Naming):
    """Start the combat, by flipping a face-up unit."""

    words = "initiate with {ship}"
    ship: str

    @classmethod
    def keyword(cls) -> str:
        return "initiate"

    @classmethod
    def read(cls, words: Words) -> Self:
        words.accept("with")
        return cls(words.name("the name of the unit to flip"))


@frozen
class Scout(_Naming):
    """Detach one scouting squadron."""

    words = "scout {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_read_ships(words))


@frozen
class Place(_Naming):
    """Put ships in the line or the screen, or among the screened. The enemy is not told yet."""

    words = "place {ships} {zone}"
    ships: tuple[str, ...]
    zone: Zone

    @classmethod
    def read(cls, words: Words) -> Self:
        names: list[str] = []
        last_quote = max(map(words.text.rfind, '"”'))
        while ahead := words.names():
            # Nothing parts the last name from the zone, so each length of it is tried.
            for name, words.place in ahead:
                if words.place <= last_quote:
                    continue
                words.mark(",;")
                words.accept("in", "into", "to")
                words.accept("the")
                if (zone := words.accept(*_ZONES)) and words.done:
                    return cls((*names, name), _ZONES[zone])
            name, words.place = ahead[-1]
            names.append(name)
            words.mark(",;")
        return words.expected("line, screen or screened" if names else "a ship's name")


@frozen
class Advance(_Naming):
    """In a later round, move ships of your screen into your line."""

    words = "advance {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_read_ships(words))


@frozen
class Fire(Action):
    """Fire the line, screen, torpedoes, submarines or ASW. `shift up N` may follow."""

    words = "fire {guns} at {zone}"
    guns: Guns
    zone: Zone
    shift: int = 0

    @classmethod
    def read(cls, words: Words) -> Self:
        named = words.accept(*_GUNS) or words.one_of(dict.fromkeys(_GUNS.values()), "fire")
        guns = _GUNS[named]
        if not words.accept("at", "on"):
            words.expected("'at'")
        zone = _read_zone(words)
        if (named, zone) == ("secondaries", "line"):
            raise Unreadable(
                "secondary guns never fire on a line; a screen may 'fire screen at line'"
            )
        if words.done:
            return cls(guns, zone)
        words.mark(",;")
        if not words.accept("shift", "shift up"):
            words.expected("'shift up' and a number of columns, or nothing more")
        return cls(guns, zone, words.number("the number of columns"))

    def __str__(self) -> str:
        shift = f", shift up {self.shift}" if self.shift else ""
        return f"fire {self.guns} at {self.zone}{shift}"


@frozen
class ShiftDown(Action):
    """Spend surprise to read the enemy's fire so many columns lower."""

    words = "shift down {columns}"
    columns: int


@frozen
class ReadChart(Action):
    """Say what the printed chart gives. Results that are left out are 0; `chart none` is all 0."""

    words = "chart {sunk} sunk, {damaged} damaged, {abort} abort"
    sunk: int = 0
    damaged: int = 0
    abort: int = 0

    @classmethod
    def read(cls, words: Words) -> Self:
        if words.accept("none", "nothing", "no effect"):
            return cls()
        given: dict[str, int] = {}
        while not given or not words.done:
            number = words.number("a number of results")
            box = "abort" if words.accept("aborts", "aborted") else _read_box(words)
            if box in given:
                raise Unreadable(f"the {box} results are given twice")
            given[box] = number
            words.mark(",;")
            words.accept("and")
        return cls(**given)


def results_of(action: ReadChart) -> Results:
    return Results(action.sunk, action.damaged, action.abort)


@frozen
class Assign(_Naming):
    """Give the next result to one of your ships in the zone that was fired on."""

    words = "assign {result} {ship}"
    result: Box
    ship: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_read_box(words), words.name("the ship's name"))


@frozen
class Target(_Naming):
    """Spend surprise to choose the enemy ship that takes your next result."""

    words = "target {result} {ship}"
    result: Box
    ship: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_read_box(words), words.name("the ship's name"))
