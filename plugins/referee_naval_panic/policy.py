"""Enough sense to bring random play to an end. It sees only the seat's own view."""

from random import Random

from referee.dice import pick
from referee.grid import Cell
from referee.rules import Action
from referee.turns import next_seat
from referee_naval_panic import courses
from referee_naval_panic.actions import Draw, Move, Panic, Pass
from referee_naval_panic.ships import Kind
from referee_naval_panic.state import (
    DRAFT,
    HAND,
    MOVING,
    View,
    draft_of,
    four_of_a_kind,
    own_side,
    throw_of,
)

# The shares of passes and of moves that are left to chance.
_SLIPS, _WHIMS = 0.05, 0.2


def policy(view: View, rng: Random) -> Action | None:
    if view.turn.phase == DRAFT:
        return _drafting(view, rng)
    if view.turn.phase == MOVING and rng.random() > _WHIMS:
        return _making_for_port(view, rng)
    return None


def _drafting(view: View, rng: Random) -> Action:
    hand, fleets = view.private, view.public.fleets.values()
    if four_of_a_kind(hand):
        return Panic()
    if len(hand) <= HAND:
        return Draw()

    won = {kind: sum(fleet.get(kind, 0) for fleet in fleets) for kind in view.settings.kinds}
    leading, dealer = max(won, key=won.__getitem__), draft_of(view).dealer
    # The draft is shortest when one seat collects the leading type and the others leave it be.
    collector = dealer if len(view.seats) > 2 else next_seat(view.seats, dealer)
    liking = 1 if view.seat == collector else -1

    def worth(card: Kind) -> tuple[int, int]:
        return hand.count(card) + liking * (card == leading), liking * won[card]

    # Two seats that cling to the same pairs would wait for ever, so a pair is sometimes broken.
    if rng.random() < _SLIPS:
        return Pass(pick(rng, [card for card in hand if hand.count(card) < HAND - 1]))
    least = min(map(worth, hand))
    return Pass(pick(rng, [card for card in hand if worth(card) == least]))


def _making_for_port(view: View, rng: Random) -> Move | None:
    throw, gain = throw_of(view), 0
    best: list[tuple[Cell, Cell]] = []
    for start, end in courses.moves(view, own_side(view), throw.ship, throw.count):
        if not isinstance(end, Cell):
            return Move(start, end)
        if (rows := abs(end.row - start.row)) > gain:
            gain, best = rows, []
        if rows == gain:
            best.append((start, end))
    return Move(*pick(rng, best)) if best else None
