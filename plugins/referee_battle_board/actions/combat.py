"""The orders and look-ups of a combat."""

from contextlib import suppress
from typing import Self

from attrs import frozen

from referee import Unreadable
from referee.rules import Action, Words
from referee_battle_board.actions.reading import (
    GUNS,
    ZONE_WORDS,
    Naming,
    read_box,
    read_ships,
    read_zone,
)
from referee_battle_board.chart import Box, Results
from referee_battle_board.ships import Zone
from referee_battle_board.state import Guns


@frozen
class Initiate(Naming):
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
class Scout(Naming):
    """Detach one scouting squadron."""

    words = "scout {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_ships(words))


@frozen
class Place(Naming):
    """Put ships in the line or the screen, or among the screened. The enemy is not told yet."""

    words = "place {ships} {zone}"
    ships: tuple[str, ...]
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
class Advance(Naming):
    """In a later round, move ships of your screen into your line."""

    words = "advance {ships}"
    ships: tuple[str, ...]

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_ships(words))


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
class Assign(Naming):
    """Give the next result to one of your ships in the zone that was fired on."""

    words = "assign {result} {ship}"
    result: Box
    ship: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_box(words), words.name("the ship's name"))


@frozen
class Target(Naming):
    """Spend surprise to choose the enemy ship that takes your next result."""

    words = "target {result} {ship}"
    result: Box
    ship: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(read_box(words), words.name("the ship's name"))
