"""Decks and piles. A card is its name, and a face-down pile has no order."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from attrs import field, frozen

from referee.errors import Unreadable
from referee.faults import Fault
from referee.frozen import FrozenMap
from referee.text import fold

__all__ = ["PLAYING_CARDS", "Deck", "Pile", "is_face_card", "is_red"]


def _in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards))


@frozen
class Deck:
    """Every card of a game, copies included. `spellings` maps other ways to write one to it."""

    cards: tuple[str, ...] = field(converter=_in_order)
    spellings: Mapping[str, str] = field(factory=FrozenMap, eq=False, repr=False)

    @cached_property
    def _by_fold(self) -> Mapping[str, str]:
        others = {fold(spelling): card for spelling, card in self.spellings.items()}
        return FrozenMap(others | {fold(card): card for card in self.cards})

    @cached_property
    def _exact(self) -> frozenset[str]:
        return frozenset(self.cards)

    def read(self, text: str) -> str:
        """The card that the text names."""
        if text in self._exact:
            return text
        # Phones follow a suit symbol with an invisible mark that picks its style.
        card = self._by_fold.get(fold(text.replace("\ufe0f", "").replace("\ufe0e", "")))
        if card is None:
            raise Unreadable(Fault.unknown("card", text, dict.fromkeys(self.cards)))
        return card

    def pile(self, cards: Iterable[str] | None = None) -> "Pile":
        """A face-down pile of the given cards, or of the whole deck."""
        return Pile(self, self.cards if cards is None else cards)


@frozen
class Pile:
    """Cards in no order. Which one is on top is decided only when `chance.draw` asks."""

    deck: Deck = field(repr=False)
    cards: tuple[str, ...] = field(converter=_in_order)

    def add(self, *cards: str) -> "Pile":
        """This pile with more cards."""
        return Pile(self.deck, self.cards + cards)

    def without(self, card: str) -> "Pile":
        """This pile less one copy of a card that is in it."""
        place = self.cards.index(card)
        return Pile(self.deck, self.cards[:place] + self.cards[place + 1 :])

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)


def _playing_cards() -> Deck:
    suits = {"C": "♣ ♧ clubs", "D": "♦ ♢ diamonds", "H": "♥ ♡ hearts", "S": "♠ ♤ spades"}
    ranks = {str(pips): "" for pips in range(2, 10)}
    ranks |= {"10": "T", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
    spellings = {
        rank_typed + joint + suit_typed: rank + suit
        for rank, other_ranks in ranks.items()
        for suit, other_suits in suits.items()
        for rank_typed in (rank, *other_ranks.split())
        for suit_typed in (suit, *other_suits.split())
        for joint in (("", " of ") if len(suit_typed) > 1 else ("",))
    }
    return Deck(set(spellings.values()), FrozenMap(spellings))


PLAYING_CARDS = _playing_cards()
"""The 52 cards, named `QH` and `10S`. It also reads `qh`, `TS`, `Q♥` and `queen of hearts`."""


def is_red(card: str) -> bool:
    """Whether a playing card is a heart or a diamond."""
    return card[-1] in "HD"


def is_face_card(card: str) -> bool:
    """Whether a playing card is a jack, a queen or a king."""
    return card[0] in "JQK"
