"""Deals afresh the cards that a seat cannot see, to agree with all that it saw in this round."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from typing import cast

from referee.dice import sample
from referee.frozen import FrozenMap
from referee.rules import Drew, Event, Undecided
from referee.turns import clockwise_from
from referee_naval_panic.events import CardPassed, CardReceived, Deals, Draws, Passes, Restocked
from referee_naval_panic.ships import Kind, in_order
from referee_naval_panic.state import HAND, FaceDown, World, draft_of
from referee_naval_panic.voyages import BEFORE_THE_DEAL, NOT_YET, Crossing, draw_voyages

# A place is a seat's hand, or else the stock. The discards are on their way to the stock.
Place = str | None
STOCK = None
Cards = dict[Place, list[Kind]]

# Once the discards have come round again, fewer swaps fit what the seat saw.
_SHUFFLES, _SHUFFLES_ONCE_RENEWED = 48, 200


def sampler(world: World) -> None:
    if (draft := world.public.draft) is None:
        return
    deck = world.settings.deck
    held_now: dict[Place, int] = dict([*draft.hands.items(), (STOCK, draft.stock)])
    coming_now: dict[Place, int] = dict([*draft.passed.items(), (STOCK, draft.discards)])
    if world.seat in world.seats:
        held, coming = _as_the_seat_saw(world)
    else:
        # A spectator has seen no card of this round, so any card is as likely as another anywhere.
        shuffled = sample(world.rng, deck.cards, len(deck.cards))
        held, coming = _cut(shuffled, held_now), _cut(shuffled, coming_now)
    for cards, numbers in (held, held_now), (coming, coming_now):
        if any(len(cards.get(place, ())) != number for place, number in numbers.items()):
            raise Undecided("cards have moved in a way that no event tells of")
    for seat in world.seats:
        world.set_private(seat, in_order(held[seat]))
    passed = FrozenMap({seat: tuple(coming.get(seat, ())) for seat in world.seats})
    world.secret = FaceDown(deck.pile(held[STOCK]), deck.pile(coming[STOCK]), passed)


def _cut(deck: list[Kind], numbers: dict[Place, int]) -> Cards:
    return {place: [deck.pop() for _ in range(min(n, len(deck)))] for place, n in numbers.items()}


def _as_the_seat_saw(world: World) -> tuple[Cards, Cards]:
    """The cards in each place, and those on their way to it, oldest first."""
    ring: list[Place] = [STOCK, *clockwise_from(world.seats, draft_of(world).dealer)]
    after = ring.index(world.seat) + 1
    route = ring[after:] + ring[:after]
    renewed = any(isinstance(event, Restocked) for event in _this_round(world.events))
    shuffles = _SHUFFLES_ONCE_RENEWED if renewed else _SHUFFLES
    voyages = draw_voyages(_legs(world, route), world.rng, world.budget, shuffles)
    held: Cards = {place: [] for place in route} | {world.seat: list(world.private)}
    coming: Cards = {place: [] for place in route}
    for leg, place in enumerate(route):
        for voyage in sorted(voyages, key=lambda voyage: voyage[leg].left):
            card, (left, arrived, _) = cast(Kind, voyage[0].card), voyage[leg]
            if arrived == NOT_YET and left != NOT_YET:
                coming[place].append(card)
            elif arrived != NOT_YET and place != world.seat and voyage[leg + 1].left == NOT_YET:
                held[place].append(card)
    return held, coming


def _legs(world: World, route: list[Place]) -> list[list[Crossing]]:
    """The crossings into each place. A card dealt there or further on crossed before the deal."""
    events, deck = _this_round(world.events), world.settings.deck
    passed, taken = _own_cards(events, world.seat)
    first_hand = Counter((*world.private, *passed)) - Counter(taken)
    unseen = list((Counter(deck.cards) - first_hand).elements())
    dealt, legs = len(unseen), []
    for source, place in zip([world.seat, *route], route, strict=False):
        times: list[tuple[float, float]] = [
            (BEFORE_THE_DEAL, BEFORE_THE_DEAL)
        ] * dealt + _crossings(events, source, place)
        times += [(NOT_YET, NOT_YET)] * (len(unseen) + len(passed) - len(times))
        seen = [*unseen, *passed] if source == world.seat else taken if place == world.seat else []
        cards = chain(seen, repeat(None))
        legs.append([Crossing(left, arrived, next(cards)) for left, arrived in times])
        dealt -= len(deck.cards) - HAND * len(world.seats) if place is STOCK else HAND
    return legs


def _this_round(events: Sequence[Event]) -> Sequence[Event]:
    """Every round has a fresh deal, so what was shown in earlier ones says nothing of it."""
    return events[max(time for time, event in enumerate(events) if isinstance(event, Deals)) :]


def _own_cards(events: Sequence[Event], seat: str) -> tuple[list[str], list[str]]:
    """The cards that the seat has passed and those that it has drawn, in order."""
    passed: list[str] = []
    taken: list[str] = []
    for event in events:
        match event:
            case CardPassed(card=card):
                passed.append(card)
            case CardReceived(card=card):
                taken.append(card)
            case Drew(card=card) if event.why == f"drawn by {seat}":
                taken.append(card)
    return passed, taken


def _crossings(events: Sequence[Event], source: Place, place: Place) -> list[tuple[float, float]]:
    """When each card left one place, and when it reached the next."""
    left: list[float] = []
    arrived: list[float] = []
    for time, event in enumerate(events):
        if isinstance(event, Passes) and event.seat == source:
            left.append(time)
        elif isinstance(event, Draws) and event.seat == place:
            arrived.append(time)
        elif isinstance(event, Restocked) and place is STOCK:
            arrived += [time] * event.cards
    arrivals = chain(arrived, repeat(NOT_YET))
    return list(zip(arrived if source is STOCK else left, arrivals, strict=False))
