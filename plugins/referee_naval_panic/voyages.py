"""The ways in which the cards that a seat does not hold can have gone round the table.

Cards go one way: from the seat, through the other hands and the stock, and back to the seat. All
know when a card crossed from one place to the next, but only the first and last crossings show
which. A voyage is one card's crossings. If the others pass any card as readily as another, every
way of joining the crossings into voyages that fits is equally likely.

Those ways are too many to count. So one is built, and then shuffled by swapping parts of voyages.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import combinations_with_replacement
from math import inf
from random import Random
from typing import NamedTuple

from referee.rules import Budget, Undecided

BEFORE_THE_DEAL, NOT_YET = -1, inf

# Voyages much further apart than a deck's worth of crossings seldom meet.
_NEARBY = 24


class Crossing(NamedTuple):
    """When a card left one place and reached the next, and which it was, if the seat saw that."""

    left: float
    arrived: float
    card: str | None = None


Voyage = list[Crossing]


def draw_voyages(
    legs: Sequence[Sequence[Crossing]], rng: Random, budget: Budget, shuffles: int
) -> list[Voyage]:
    """Join the crossings at random. Each leg has one for every voyage, in order of time."""
    voyages = _most_urgent_first(legs)
    stretches = list(combinations_with_replacement(range(1, len(legs)), 2))
    for _ in range(shuffles):
        for first, last in stretches:
            budget.spend(len(voyages))
            _swap_some(voyages, first, last, rng)
    return voyages


def _most_urgent_first(legs: Sequence[Sequence[Crossing]]) -> list[Voyage]:
    """Each place gives up the card that the seat gets soonest. If that fails, so does any way."""
    turns: defaultdict[str | None, deque[int]] = defaultdict(deque)
    for turn, crossing in enumerate(legs[-1]):
        turns[crossing.card].append(turn)
    voyages = [[crossing] for crossing in legs[0]]
    due = [turns[start.card].popleft() if turns[start.card] else inf for start in legs[0]]
    coming = deque(range(len(voyages)))
    for leg in legs[1:]:
        held: list[tuple[float, int]] = []
        gone: deque[int] = deque()
        for crossing in leg:
            while coming and voyages[coming[0]][-1].arrived <= crossing.left:
                heappush(held, (due[coming[0]], coming.popleft()))
            if not held or crossing.card not in (None, voyages[held[0][1]][0].card):
                raise Undecided("no passing of the cards fits what the seat has seen")
            gone.append(heappop(held)[1])
            voyages[gone[-1]].append(crossing)
        coming = gone
    return voyages


def _swap_some(voyages: list[Voyage], first: int, last: int, rng: Random) -> None:
    """Pair the voyages off, and let each pair that can do so swap those legs.

    The pairs depend only on crossings, and a swap undoes itself, so no way is favoured.
    """
    random, places = rng.random, range(len(voyages))
    voyages.sort(key=lambda voyage: (voyage[first].left, random()))
    nudged = [place + _NEARBY * random() for place in places]
    jostled = sorted(places, key=nudged.__getitem__)
    after = last + 1
    for here, there in zip(jostled[::2], jostled[1::2], strict=False):
        one, other = voyages[here], voyages[there]
        if _can_take(one, other, first, last) and _can_take(other, one, first, last):
            one[first:after], other[first:after] = other[first:after], one[first:after]


def _can_take(voyage: Voyage, other: Voyage, first: int, last: int) -> bool:
    if voyage[first - 1].arrived > other[first].left:
        return False
    if last + 1 < len(voyage):
        return other[last].arrived <= voyage[last + 1].left
    return other[last].card in (None, voyage[0].card)
