"""What a player can do in War at Sea.

A card of the fleet is named as in a record: `Grey Wolf`, `Grey Wolf 2` or `"U 47" 2`.
"""

import re
from typing import Self

from attrs import asdict, frozen

from referee import Unreadable
from referee.rules import Action, Words
from referee.text import QUOTED
from referee_war_at_sea.cards import Card
from referee_war_at_sea.collection import Entry
from referee_war_at_sea.entries import agreeing, contradictions, read_taken, stated_by
from referee_war_at_sea.roster import read_label, write_label

_ON = re.compile(rf'{QUOTED.pattern}|(?<![^ "”])(on)(?![^ "“])', re.IGNORECASE)
_ROW = re.compile(r",? (?:(?:on|in|at) )?row[ _-]?([0-9]{1,9})$", re.IGNORECASE)


def _rest(words: Words, what: str) -> str:
    if words.done:
        words.expected(what)
    rest, words.place = words.ahead, len(words.text)
    return rest


@frozen
class _OfLabels(Action):
    """An action whose text fields are labels, each spelt in the one way that reads back alike."""

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        for name, value in asdict(self).items():
            if isinstance(value, str):
                label = write_label(*read_label(value))
                # Its quotation marks may have taken it past the limit.
                read_label(label)
                object.__setattr__(self, name, label)

    def __str__(self) -> str:
        return self.words.format(**asdict(self))


@frozen
class Roll(Action):
    """Roll two dice on the selection table."""

    words = "roll"


@frozen
class Reroll(Action):
    """Grant a new roll to a seat whose collection cannot meet its quota."""

    words = "reroll {seat}"
    seat: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(words.seat())


@frozen
class Take(Action):
    """Add a card to your list, such as: 2 x Grey Wolf (submarine, 11, torpedo)."""

    words = "take {card}"
    card: Card
    copies: int = 1

    def __attrs_post_init__(self) -> None:
        Action.__attrs_post_init__(self)
        if not 0 < self.copies < 10**9:
            raise Unreadable(
                "expected 1 copy or more, not {got}", code="bad-copies", got=self.copies
            )

    @classmethod
    def usage(cls) -> str:
        return "take [N x] NAME (TYPE, POINTS, MARKS)"

    @classmethod
    def read(cls, words: Words) -> Self:
        collection = words.setup.settings.collection
        entry = read_taken(_rest(words, "a card"), collection)
        owned, stated = collection.find(entry.card.name), stated_by(entry.card)
        # The collection gives what is left out. What contradicts it is for a rule to refuse.
        if owned and words.setup.revision > 1 and not contradictions(owned.card, stated):
            return cls(agreeing(owned.card, stated), entry.copies)
        return cls(entry.card, entry.copies)

    def __str__(self) -> str:
        return f"take {Entry(self.card, self.copies).in_full()}"


@frozen
class Drop(_OfLabels):
    """Give back one card of your list."""

    words = "drop {card}"
    card: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_rest(words, "a card's name"))


@frozen
class Lock(Action):
    """Close your list. Both lists are shown once both are locked."""

    words = "lock"


@frozen
class Embark(_OfLabels):
    """Roll for an aircraft to arrive with a carrier."""

    words = "embark {aircraft} on {carrier}"
    aircraft: str
    carrier: str

    @classmethod
    def read(cls, words: Words) -> Self:
        text = _rest(words, "an aircraft's name")
        joints = [found for found in _ON.finditer(text) if found[1]]
        if not joints:
            problem = "expected 'on' and a carrier in {got:quoted}"
            raise Unreadable(problem, code="expected-carrier", got=text)
        if joints[1:]:
            problem = "{got:quoted} has 'on' twice; quote the name that holds it"
            raise Unreadable(problem, code="on-twice", got=text)
        return cls(text[: joints[0].start()], text[joints[0].end() :])


@frozen
class Schedule(Action):
    """Roll the turn of arrival of each card that is not embarked."""

    words = "schedule"


@frozen
class Deploy(_OfLabels):
    """Bring on a card of this turn's pile. Aircraft and shore batteries take no row."""

    words = "deploy {card} row {row}"
    card: str
    row: int | None = None

    def __attrs_post_init__(self) -> None:
        _OfLabels.__attrs_post_init__(self)
        if (self.row or 0) >= 10**9:
            raise Unreadable("no map has a row {row}", code="no-such-row", row=self.row)

    @classmethod
    def usage(cls) -> str:
        return "deploy CARD [row ROW]"

    @classmethod
    def read(cls, words: Words) -> Self:
        text = _rest(words, "a card's name")
        found = _ROW.search(text)
        return cls(text[: found.start()], int(found[1])) if found else cls(text)

    def __str__(self) -> str:
        return f"deploy {self.card}" + ("" if self.row is None else f" row {self.row}")


@frozen
class Fire(_OfLabels):
    """Fire a shore battery. What it hits is settled on the table."""

    words = "fire {card}"
    card: str

    @classmethod
    def read(cls, words: Words) -> Self:
        return cls(_rest(words, "a shore battery's name"))


@frozen
class End(Action):
    """Finish your part of the turn, once your pile is deployed."""

    words = "end"
