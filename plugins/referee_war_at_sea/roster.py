"""A fleet's cards in the order taken, and the labels that tell copies apart."""

import re
from functools import cached_property, lru_cache

from attrs import evolve, field, frozen

from referee import Unreadable
from referee.fleet import Copies, name_copies
from referee.rules import Fault
from referee.text import QUOTED, tidy, unquote
from referee_war_at_sea.cards import Card, key_of, written
from referee_war_at_sea.names import Names

_LONGEST = 260
_LABEL = re.compile(rf'({QUOTED.pattern}|[^"“]+?)(?:(?: |(?<=["”]))([1-9][0-9]{{0,2}}))?')


@lru_cache(maxsize=8192)
def read_label(label: str) -> tuple[str, int | None]:
    """The name and the copy in `Grey Wolf 2` or `"U 47" 2`."""
    found = _LABEL.fullmatch(tidy(label)) if len(label) <= _LONGEST else None
    if found is None or not key_of(found[1]):
        problem = "expected a card's name, and a number for a copy, not {got:quoted}"
        raise Unreadable(problem, code="expected-card-name", got=label[:_LONGEST])
    return tidy(unquote(found[1])), int(found[2]) if found[2] else None


def write_label(name: str, copy: int | None) -> str:
    return written(name) if copy is None else f"{written(name)} {copy}"


@frozen
class Roster:
    """`cards` has an item for each copy, and `points` is their sum."""

    cards: tuple[Card, ...] = ()
    points: int = field(init=False)

    @points.default
    def _add_points(self) -> int:
        return sum(card.points for card in self.cards)

    @cached_property
    def _places(self) -> Copies[int]:
        return Copies(((card.name, card.name, n) for n, card in enumerate(self.cards)), key_of)

    @cached_property
    def _firsts(self) -> dict[str, Card]:
        return {key_of(card.name): card for card in reversed(self.cards)}

    def adding(self, card: Card, copies: int) -> "Roster":
        """The roster with more copies at its end. They keep the first one's spelling."""
        first = self.card_named(card.name)
        if first and first.name != card.name:
            card = evolve(card, name=first.name)
        return Roster(self.cards + (card,) * copies)

    def without(self, place: int) -> "Roster":
        """The roster without one card. Later copies of it move up a number."""
        return Roster(self.cards[:place] + self.cards[place + 1 :])

    def card_named(self, name: str) -> Card | None:
        """The card that has just this name."""
        return self._firsts.get(key_of(name))

    def find(self, label: str) -> tuple[int, ...]:
        """The places of the cards that a label can mean: one copy, or all without a number."""
        name, copy = read_label(label)
        places = self._places.named(name)
        if copy is None:
            return places
        # With no such copy, the number may be the name's own, left unquoted.
        return places[copy - 1 : copy] or self._places.named(f"{name}{copy}")

    def labels(self) -> list[str]:
        """What each card is called: its name, and its number if it has copies."""
        return name_copies([written(card.name) for card in self.cards], " ")

    def lacks(self, label: str) -> Fault | None:
        """Why a label means none of these cards, if it does not."""
        if self.find(label):
            return None
        name, _ = read_label(label)
        if places := self._places.named(name):
            card = self.cards[places[0]].name
            return Fault("no-such-copy", card=card, copies=len(places), label=label)
        guess = Names({card.name: None for card in self.cards}).nearest(name)
        return Fault("not-in-fleet", name=name, guess=guess)
