"""The cards that a player owns."""

from collections.abc import Iterable
from functools import cached_property

from attrs import evolve, field, frozen

from referee import Unreadable
from referee.frozen import FrozenMap
from referee.rules import Fault
from referee.text import shown
from referee_war_at_sea.cards import LONGEST_NAME, Card, facts_of, in_full, key_of
from referee_war_at_sea.names import Names
from referee_war_at_sea.unit_types import Added

MOST_ENTRIES = 5000


@frozen
class Entry:
    """So many copies of a card.

    `place` is where a file has them, and `notes` say how the file was read.
    """

    card: Card
    copies: int = 1
    _place: str = field(default="", eq=False, repr=False)
    _notes: tuple[Fault, ...] = field(default=(), eq=False, repr=False)
    _counted: bool = field(default=True, eq=False, repr=False)

    @property
    def counted(self) -> bool:
        """Whether its file says how many there are, as a table of all the cards does not."""
        return self._counted or self.copies > 1

    @property
    def notes(self) -> tuple[Fault, ...]:
        return self._notes

    def placed(self, fault: Fault) -> Fault:
        """A fault of this entry, after its place."""
        return fault.within("{place}: {}", place=self._place) if self._place else fault

    def in_full(self) -> str:
        """With the card's details too, as a record has it."""
        return in_full(self.card) if self.copies == 1 else f"{self.copies} x {in_full(self.card)}"

    def __str__(self) -> str:
        return str(self.card) if self.copies == 1 else f"{self.copies} x {self.card}"


@frozen
class Collection:
    """Cards with quantities, one entry a name. `str()` of it is the option's text."""

    entries: tuple[Entry, ...]
    _by_key: FrozenMap[str, Entry] = field(eq=False, repr=False)
    _types: Added = field(default=(), eq=False, repr=False)

    @classmethod
    def of(cls, entries: Iterable[Entry], types: Added = ()) -> "Collection":
        """Adds up the entries of one name. Raises `Unreadable` if their facts differ."""
        by_key: dict[str, Entry] = {}
        for entry in told_apart(list(entries)):
            if earlier := by_key.get(key := key_of(entry.card.name)):
                first, card = earlier.card, entry.card
                if facts_of(first) != facts_of(card) or first.side != (card.side or first.side):
                    problem = "{card} is listed earlier as {earlier}; give the two different names"
                    fault = Fault("listed-twice", problem, card=card, earlier=first)
                    raise Unreadable(entry.placed(fault))
                if (card.year or 0) > (first.year or 0):
                    first = evolve(first, year=card.year)
                entry = evolve(earlier, card=first, copies=earlier.copies + entry.copies)
            by_key[key] = entry
        return cls(tuple(by_key.values()), FrozenMap(by_key), types)

    @property
    def types(self) -> Added:
        """The added types that a card may have, when it is read with this collection."""
        return self._types

    @cached_property
    def names(self) -> Names:
        return Names(entry.card.name for entry in self.entries)

    def find(self, name: str) -> Entry | None:
        """The entry of that name, in any case, spacing, accents and punctuation."""
        return self._by_key.get(key_of(name)) if len(name) <= 4 * LONGEST_NAME else None

    def knows(self, name: str) -> bool:
        """Whether it is the name of a card, or whole words of some."""
        return bool(self.entries and (self.find(name) or self.names.matching(name)))

    def meant(self, name: str) -> Entry | None:
        """The entry of that name, or the one that has its words. Several are `Unreadable`."""
        if (found := self.find(name)) or not self.entries:
            return found
        names = self.names.matching(name)
        if names[1:]:
            problem = "{name:quoted} could be {cards:or}; write more of the name"
            raise Unreadable(problem, code="ambiguous-card", name=name, cards=names)
        return self.find(names[0]) if names else None

    def lacks(self, name: str, suggest: bool = True) -> Fault:
        """The fault of a name that is not in the collection."""
        guess = self.names.nearest(name) if suggest else None
        return Fault("not-in-collection", not_in_collection, name=name, guess=guess)

    def __str__(self) -> str:
        return "; ".join(entry.in_full() for entry in self.entries)


def told_apart(entries: list[Entry]) -> list[Entry]:
    """A name that several nations use gets the nation after it."""
    nations: dict[str, set[str]] = {}
    for card in (entry.card for entry in entries):
        if card.nation:
            nations.setdefault(key_of(card.name), set()).add(key_of(card.nation))
    return [
        evolve(entry, card=evolve(entry.card, name=f"{entry.card.name} ({entry.card.nation})"))
        if entry.card.nation and len(nations[key_of(entry.card.name)]) > 1
        else entry
        for entry in entries
    ]


NO_CARDS = Collection.of(())


def refuse_too_many(cards: int) -> None:
    if cards > MOST_ENTRIES:
        problem = "this is past the limit of {most} different cards"
        raise Unreadable(problem, code="too-many-cards", most=MOST_ENTRIES)


def not_in_collection(name: str, guess: str | None) -> str:
    return f"the collection has no {shown(name)}{suggestion(guess)}"


def suggestion(guess: str | None) -> str:
    return f"; did you mean {shown(guess)}?" if guess else ""
