"""Enough sense to bring random play to an end. It sees only the seat's own view."""

from math import inf
from random import Random

from referee.dice import pick
from referee.grid import Cell
from referee.turns import next_seat
from referee_naval_panic import courses
from referee_naval_panic.actions import Move, Panic, Pass
from referee_naval_panic.state import (
    HAND,
    View,
    draft_of,
    four_of_a_kind,
    own_side,
    throw_of,
)

# The shares of passes and of moves that are left to chance.
_SLIPS, _WHIMS = 0.05, 0.2


def random_panic(view: View, rng: Random) -> Panic | None:
    return Panic() if four_of_a_kind(view.private) else None


def random_pass(view: View, rng: Random) -> Pass | None:
    if len(hand := view.private) <= HAND:
        return None
    # Two seats that cling to the same pairs would wait for ever, so a pair is sometimes broken.
    if rng.random() < _SLIPS:
        return Pass(pick(rng, [card for card in hand if hand.count(card) < HAND - 1]))
    ours, theirs = view.public.fleets.values()
    won = {kind: ours.get(kind, 0) + theirs.get(kind, 0) for kind in view.settings.kinds}
    leading, dealer = max(won, key=won.__getitem__), draft_of(view).dealer
    # The draft is shortest when one seat collects the leading type and the others leave it be.
    collector = dealer if len(view.seats) > 2 else next_seat(view.seats, dealer)
    liking = 1 if view.seat == collector else -1
    worth = {c: (hand.count(c) + liking * (c == leading), liking * won[c]) for c in hand}
    least = min(worth.values())
    return Pass(pick(rng, [card for card in hand if worth[card] == least]))


def random_move(view: View, rng: Random) -> Move | None:
    """Mostly one that gets furthest toward port."""
    throw = throw_of(view)
    moves = list(courses.moves(view, own_side(view), throw.ship, throw.count))
    if moves and rng.random() > _WHIMS:
        gains = [abs(end.row - start.row) if isinstance(end, Cell) else inf for start, end in moves]
        most = max(gains)
        moves = [move for move, gain in zip(moves, gains, strict=True) if gain == most]
    return Move(*pick(rng, moves)) if moves else None
