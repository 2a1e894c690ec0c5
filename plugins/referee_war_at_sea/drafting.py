"""Draws lists at random that the rules in force let a seat lock."""

from collections import Counter
from collections.abc import Iterator

from referee.dice import pick
from referee_war_at_sea.actions import Lock, Take
from referee_war_at_sea.cards import MOST_CARDS, Card
from referee_war_at_sea.questions import (
    counts_toward,
    points_allowed,
    points_toward_quota,
    quota,
    quota_points,
)
from referee_war_at_sea.random_play import invented, stopgaps
from referee_war_at_sea.roster import Roster
from referee_war_at_sea.state import Draft, World

_TRIES = 40
_STEPS_A_RULING = 100


def legal_lists(world: World, seat: str, start: Roster) -> Iterator[Roster]:
    """Lists that begin with `start`. It must be the seat's turn, and its draft is overwritten."""
    owned = {e.card: e.copies for e in world.settings.collection.entries}
    # A match counts no copies and takes any card, so a collection only says what is likely.
    for stock in filter(None, (owned, dict.fromkeys(owned, MOST_CARDS))):
        yield from _tries(world, seat, start, stock, make_up=False)
    stock = dict.fromkeys((*owned, *invented(world)), MOST_CARDS)
    yield from _tries(world, seat, start, stock, make_up=True)


def _tries(
    world: World, seat: str, start: Roster, stock: dict[Card, int], make_up: bool
) -> Iterator[Roster]:
    left = Counter(stock) - Counter(start.cards)
    for _ in range(_TRIES):
        rosters = [start, *_growing(world, seat, start, left.copy(), make_up)]
        for roster in reversed(rosters):
            if _allows(world, seat, roster, Lock()):
                yield roster
                break


def _growing(
    world: World, seat: str, roster: Roster, stock: Counter[Card], make_up: bool
) -> Iterator[Roster]:
    """The list after each card taken: the quota's first, and then any until no more fits."""
    share, allowed = quota(world, seat), points_allowed(world, seat)
    missing = quota_points(world, seat) - points_toward_quota(world, seat, roster.cards)

    def counts(card: Card) -> bool:
        return share is not None and counts_toward(world, card, share.category)

    while (left := allowed - roster.points) > 0 and (room := MOST_CARDS - len(roster.cards)) > 0:
        world.budget.spend(len(stock) // 10)
        cards = [card for card, copies in stock.items() if copies and card.points <= left]
        made = stopgaps(world, missing if missing > 0 else left) if make_up else []
        if missing > 0:
            cards = [card for card in cards if card.points * room >= missing and counts(card)]
            made = [card for card in made if counts(card)]
        card = _one_of(world, seat, roster, cards, stock)
        if not (card := card or _one_of(world, seat, roster, made, Counter())):
            return
        missing -= card.points * counts(card)
        yield (roster := roster.adding(card, 1))


def _one_of(
    world: World, seat: str, roster: Roster, cards: list[Card], stock: Counter[Card]
) -> Card | None:
    """A card that may be taken next. It leaves the stock, as do those that were refused."""
    while cards:
        card = cards.pop(pick(world.rng, range(len(cards))))
        if _allows(world, seat, roster, Take(card)):
            stock[card] -= 1
            return card
        del stock[card]
    return None


def _allows(world: World, seat: str, roster: Roster, action: Take | Lock) -> bool:
    world.budget.spend(_STEPS_A_RULING)
    world.set_private(seat, Draft(roster, bool(roster.cards)))
    return world.allows(seat, action)
