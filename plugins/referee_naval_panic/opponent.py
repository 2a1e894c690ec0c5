"""A computer opponent. It collects what it holds most of, and sails to need the fewest rolls."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from referee.dice import Die
from referee.grid import Cell
from referee.rules import Action
from referee_naval_panic import courses
from referee_naval_panic.actions import Attack, Draw, Move, Panic, Pass, Roll
from referee_naval_panic.board import ENEMY, GRID, Destination, rows_to_port
from referee_naval_panic.questions import die, exact_into_port
from referee_naval_panic.ships import SUPPLY, Kind, in_order
from referee_naval_panic.state import (
    ATTACKING,
    DRAFT,
    MOVING,
    ROLLING,
    World,
    own_side,
    throw_of,
)

Rated = Iterator[tuple[float, Action]]

# Seats that cling to the same pairs would wait for ever, so this share of passes is a slip.
_SLIPS = 0.1
_NEVER = 200.0


def opponent(world: World) -> Action | None:
    """The best action that the rules allow. The line-up is left to chance."""
    raters = {DRAFT: _cards, ROLLING: _rolls, MOVING: _moves, ATTACKING: _attacks}
    if world.turn.phase not in raters:
        return None
    rated = raters[world.turn.phase](world)
    best_first = sorted(rated, key=lambda each: (-each[0], world.rng.random()))
    return next((action for _, action in best_first if world.allows(world.seat, action)), None)


def _clears_to_win(world: World) -> bool:
    return (world.settings.mode, world.settings.winner) == ("race", "first-off")


def _cards(world: World) -> Rated:
    """Where clearing the board wins, each ship is a burden, so it only keeps level."""
    hand, side, fleets = world.private, own_side(world), world.public.fleets
    ahead = sum(fleets[side].values()) > sum(fleets[ENEMY[side]].values())
    wanted = not (ahead and _clears_to_win(world))
    if wanted:
        yield 10, Panic()
    yield -10, Draw()
    slips = world.rng.random() < _SLIPS
    for card in in_order(set(hand)):
        held = hand.count(card)
        if not wanted:
            yield held, Pass(card)
        else:
            # Of equal holdings it keeps the type that is nearest to ending the draft.
            won = sum(fleet.get(card, 0) for fleet in fleets.values())
            yield (0 if slips and held < 3 else -held - won / (SUPPLY + 1)), Pass(card)


def _rolls(world: World) -> Rated:
    side = own_side(world)
    for kind in in_order({kind for _, kind in world.public.sea.of(side)}):
        gain, faces = _gains(world, kind), die(world, kind).faces
        best = (
            max((gain(*move) for move in courses.moves(world, side, kind, rolled)), default=0)
            for rolled in faces
            if rolled
        )
        yield sum(best) / len(faces), Roll(kind)


def _moves(world: World) -> Rated:
    throw = throw_of(world)
    gain = _gains(world, throw.ship)
    for start, end in courses.moves(world, own_side(world), throw.ship, throw.count):
        yield gain(start, end), Move(start, end)


def _attacks(world: World) -> Rated:
    assert world.public.attacker is not None
    for cell in courses.enemies_around(world, world.public.attacker):
        yield -die(world, world.public.sea.ships[cell].kind).sides, Attack(cell)


def _gains(world: World, kind: Kind) -> Callable[[Cell, Destination], float]:
    """What a move of the type is worth: rolls saved, or else the nearness of the next point."""
    side, needed = own_side(world), _rolls_needed(die(world, kind), exact_into_port(world, kind))
    worth = [-rolls if _clears_to_win(world) else 100 * 0.9**rolls for rolls in needed]
    taken = {cell.row for cell, other in world.public.sea.of(side) if other == kind}

    def gain(start: Cell, end: Destination) -> float:
        before = worth[rows_to_port(side, start)]
        if not isinstance(end, Cell):
            return worth[0] - before
        # Ships in different rows have more rolls that bring one of them in.
        return worth[rows_to_port(side, end)] - before + 0.3 * (end.row not in taken)

    return gain


@lru_cache(maxsize=64)
def _rolls_needed(die: Die, exact: bool) -> tuple[float, ...]:
    """The rolls that a lone ship needs on average, by its rows to port. It may wait sideways."""
    needed = [0.0]
    for rows in range(1, GRID.height + 1):
        counts = [rolled for rolled in die.faces if rolled > 0 and (rolled <= rows or not exact)]
        after = sorted(needed[max(0, rows - rolled)] for rolled in counts)
        taking_the_best = ((die.sides + sum(after[:n])) / n for n in range(1, len(after) + 1))
        needed.append(min(taking_the_best, default=_NEVER))
    return tuple(needed)
