"""What the two sides and the table can do in a sea combat."""

from contextlib import suppress
from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.rules import Action, Fault, Words
from referee_battle_board.chart import Results
from referee_battle_board.classes import KINDS, ShipClass, could_be_a_class
from referee_battle_board.notation import (
    GUNS,
    ZONE_WORDS,
    OfAResult,
    OfOneShip,
    OfShips,
    read_box,
    read_zone,
)
from referee_battle_board.ships import Ship, Zone, read_ship
from referee_battle_board.state import Guns


@frozen
class Muster(OfOneShip):
    """Bring a ship to the combat. Add `damaged` or `face down`, or put `4 x` in front."""

    words = "muster {ship} ({kind}, attack {attack}, defence {defence})"
    ship: str
    kind: str
    attack: int
    defence: int
    copies: int = 1
    damaged: bool = False
    face_down: bool = False

    def __attrs_post_init__(self) -> None:
        OfOneShip.__attrs_post_init__(self)
        # Whether the match has that class is for a rule to say.
        if self.kind not in KINDS and not could_be_a_class(self.kind):
            raise Unreadable(Fault.unknown("class", self.kind, KINDS))

    @classmethod
    def read(cls, words: Words) -> Self:
        ship, copies = read_ship(words.ahead, words.setup.added(ShipClass))
        words.place = len(words.text)
        factors = ship.attack, ship.defence
        return cls(ship.name, ship.kind, *factors, copies, ship.damaged, ship.face_down)

    def __str__(self) -> str:
        return f"muster {'' if self.copies == 1 else f'{self.copies} x '}{counter_of(self)}"


def counter_of(muster: Muster) -> Ship:
    factors = muster.attack, muster.defence
    return Ship(muster.ship, muster.kind, *factors, muster.damaged, muster.face_down)


@frozen
class Dismiss(OfShips):
    """Take ships out of your muster."""

    words = "dismiss {ships}"


@frozen
class Refit(OfShips):
    """In the muster, make ships fit for sea: face up, undamaged and out of the repair pool."""

    words = "refit {ships}"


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
class Initiate(OfOneShip):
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
class Scout(OfShips):
    """Detach one scouting squadron."""

    words = "scout {ships}"


@frozen
class Place(OfShips):
    """Put ships in the line or the screen, or among the screened. The enemy is not told yet."""

    words = "place {ships} {zone}"
    zone: Zone

    @classmethod
    def read(cls, words: Words) -> Self:
        def read_on(name: str) -> tuple[tuple[str, ...], Zone]:
            words.mark(",;")
            words.accept("in", "into", "to")
            words.accept("the")
            if (zone := words.accept(*ZONE_WORDS)) and words.done:
                return (*names, name), ZONE_WORDS[zone]
            raise Unreadable("expected a zone, and nothing more", code="expected-zone")

        names: list[str] = []
        # The zone follows the last quote, and lies within the last few words.
        earliest = max(*map(words.text.rfind, '"”'), len(words.text.rsplit(" ", 48)[0]) - 1)
        while ahead := words.names():
            # Nothing parts the last name from the zone, so each length of it is tried.
            if last := [(name, end) for name, end in ahead if end > earliest]:
                with suppress(Unreadable):
                    return cls(*words.try_names(read_on, names=last))
            name, words.place = ahead[-1]
            names.append(name)
            words.mark(",;")
        return words.expected("line, screen or screened" if names else "a ship's name")


@frozen
class Advance(OfShips):
    """In a later round, move ships of your screen into your line."""

    words = "advance {ships}"


@frozen
class Fire(Action):
    """Fire the line, screen, torpedoes, submarines or ASW. `shift up N` may follow."""

    words = "fire {guns} at {zone}"
    guns: Guns
    zone: Zone
    shift: int = 0

    @classmethod
    def read(cls, words: Words) -> Self:
        named = words.accept(*GUNS) or words.one_of(dict.fromkeys(GUNS.values()), "fire")
        guns = GUNS[named]
        if not words.accept("at", "on"):
            words.expected("'at'")
        zone = read_zone(words)
        if (named, zone) == ("secondaries", "line"):
            raise Unreadable(
                "secondary guns never fire on a line; a screen may 'fire screen at line'",
                code="secondaries-at-line",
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
            box = "abort" if words.accept("aborts", "aborted") else read_box(words)
            if box in given:
                raise Unreadable(
                    "the {result} results are given twice", code="result-twice", result=box
                )
            given[box] = number
            words.mark(",;")
            words.accept("and")
        return cls(**given)


def results_of(action: ReadChart) -> Results:
    return Results(action.sunk, action.damaged, action.abort)


@frozen
class Assign(OfAResult):
    """Give the next result to one of your ships in the zone that was fired on."""

    words = "assign {result} {ship}"


@frozen
class Target(OfAResult):
    """Spend surprise to choose the enemy ship that takes your next result."""

    words = "target {result} {ship}"


@frozen
class Pass(Action):
    """Decline to initiate, to advance, or to spend surprise just now."""

    words = "pass"


@frozen
class PassAll(Action):
    """Leave the target of every remaining result of this fire to the owner."""

    words = "pass all"


@frozen
class Search(Action):
    """Detach no more scouts, and go on to the search."""

    words = "search"


@frozen
class Rejoin(Action):
    """Spend surprise to bring your scouts into the battle at once."""

    words = "rejoin"


@frozen
class Avoid(Action):
    """Spend surprise to avoid the combat, which ends it."""

    words = "avoid"


@frozen
class Done(Action):
    """Seal your placement. A ship not placed keeps its zone, or takes that of its class."""

    words = "done"


@frozen
class Hold(Action):
    """Do not fire, where the fire is optional."""

    words = "hold"


@frozen
class Withdraw(Action):
    """Abort at step 6, which ends the combat."""

    words = "withdraw"


@frozen
class Stay(Action):
    """Stay for another round."""

    words = "stay"
