"""The order of play: the operations on turns that every game with `Turns` has."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.frozen import FrozenMap
from referee.rules.events import PutOut
from referee.rules.house import Note
from referee.rules.questions import operation
from referee.rules.step import AnyStep, order_of, set_turn, turns_given
from referee.rules.view import OUT, notes_of
from referee.turns import Outcome, Player, Turn

# Notes, so that the view of a game in which none of this happens has nothing about it.
_out: Note[tuple[str, ...]] = Note(OUT, (), "public")
_to_miss: Note[FrozenMap[str, int]] = Note("core/turns-to-miss", FrozenMap(), "public")
_again: Note[str | None] = Note("core/goes-again", None, "public")


@operation("end-turn")
def end_turn(step: AnyStep) -> None:
    """End the turn under way, and give the next. Where all act at once, end the seat's part."""
    turns = order_of(step).turns
    if step.overruled:
        return
    if step.turn.phase in turns.together:
        finish(step, step.seat)
        return
    seat, given = step.turn.waiting[0], turns_given(step)
    if turns.ends is not None:
        turns.ends(step, seat)
        if turns_given(step) != given or step.ends():
            return
    step.give_turn(turns.follows(step, seat) if turns.follows else _next(step, seat))


@operation("give-turn")
def give_turn(step: AnyStep, seat: str) -> None:
    """Begin a seat's turn, or else the next one's, if it is out, must miss it or cannot play."""
    order = order_of(step)
    turns, due = order.turns, order.rounds.get(seat)
    missed: tuple[str, ...] = ()
    if due is None or turns.phase is None:
        raise _no_turn(step, seat)
    if notes_of(step):
        due, missed = _as_noted(step, due)
    for player in due:
        if turns.can_play is None or turns.can_play(step, player.turn.waiting[0]):
            set_turn(step, player.turn)
            if turns.begins is not None:
                turns.begins(step, player.turn.waiting[0])
            break
    else:
        set_turn(step, Turn(turns.phase, (), turns.prompt))
    for name in missed:
        step.say(f"{name} misses a turn")


def _as_noted(step: AnyStep, due: tuple[Player, ...]) -> tuple[tuple[Player, ...], tuple[str, ...]]:
    """The order once a seat has gone again or been put out, and those who miss their turn in it."""
    if (again := _again.get(step)) is not None:
        due = order_of(step).rounds[again]
        _again.set(step, None)
    if out := step.out:
        due = tuple(player for player in due if player.side not in out)
    missed: tuple[str, ...] = ()
    while due and (to_miss := _to_miss.get(step)).get(name := due[0].name):
        _to_miss.set(step, to_miss.set(name, to_miss[name] - 1))
        due, missed = (*due[1:], due[0]), (*missed, name)
    return due, missed


@operation("go-again")
def go_again(step: AnyStep, seat: str) -> None:
    """Let the seat have the next turn. If this step has passed the turn on, take it back."""
    if order_of(step).turns.phase is None:
        raise _no_turn(step, seat)
    if turns_given(step):
        step.give_turn(seat)
    else:
        _again.set(step, seat)


@operation("miss-turn")
def miss_turn(step: AnyStep, seat: str) -> None:
    """Make the seat miss the next turn that it would be given."""
    if order_of(step).turns.phase is None:
        raise _no_turn(step, seat)
    player, to_miss = _round_from(step, seat)[0].name, _to_miss.get(step)
    _to_miss.set(step, to_miss.set(player, to_miss.get(player, 0) + 1))


@operation("put-out")
def put_out(step: AnyStep, seat: str, reason: str) -> None:
    """Put the seat's side out of the game. Play goes on without it, and the last side in wins."""
    if (side := step.setup.side_of(seat)) in step.out:
        return
    _out.set(step, (*step.out, side))
    step.emit(PutOut(side, reason))
    own, turn = step.setup.sides[side], step.turn
    if len(step.setup.sides) - len(step.out) < 2 or set(own).isdisjoint(turn.waiting):
        return
    if turn.phase in order_of(step).turns.together:
        finish(step, *own)
    elif set(own).issuperset(turn.waiting):
        step.give_turn(_next(step, turn.waiting[0]))
    if step.seat in own:
        step.overruled = True


OPERATIONS: tuple[Callable[..., Any], ...] = end_turn, give_turn, go_again, miss_turn, put_out


def finish(step: AnyStep, *seats: str) -> None:
    """Stop waiting for some seats in a phase in which all act at once, and go on after the last."""
    if order_of(step) is None:
        by_hand(step)
    turn = step.turn
    done = {each for seat in seats for each in _round_from(step, seat)[0].turn.waiting}
    if done.isdisjoint(turn.waiting):
        return
    step.turn = Turn(turn.phase, still_in(step, turn.waiting, done), turn.prompt)
    if not step.turn.waiting:
        if then := order_of(step).turns.together[turn.phase]:
            then(step)
        else:
            step.give_turn(step.seats[0])


def last_side(step: AnyStep) -> Outcome | None:
    """The end of a game in which sides have been put out, once at most one is left."""
    if not (out := step.out) or len(step.setup.sides) - len(out) > 1:
        return None
    left = tuple(side for side in step.setup.sides if side not in out)
    if not left:
        return Outcome("complete", (), "every side is out", rule="core/last-side")
    return Outcome("win", left, "every other side is out", rule="core/last-side")


def still_in(step: AnyStep, seats: Sequence[str], less: set[str]) -> tuple[str, ...]:
    """Those of the seats whose sides are not out, `less` some more."""
    less = less.union(*(step.setup.sides[side] for side in step.out))
    return tuple(seat for seat in seats if seat not in less)


def _no_turn(step: AnyStep, seat: str) -> ValueError:
    if seat not in step.seats:
        return ValueError(f"{seat!r} is not a seat of this match")
    return ValueError(f"{step.setup.game} has no turns to give: seats act at once, or when asked")


def by_hand(step: AnyStep, *details: object) -> None:
    """What each of these operations comes to in a game without `Turns`."""
    raise ValueError(f"{step.setup.game} keeps its turns by hand; it needs Game(turns=...)")


def _round_from(step: AnyStep, seat: str) -> tuple[Player, ...]:
    if (players := order_of(step).rounds.get(seat)) is None:
        raise _no_turn(step, seat)
    return players


def _next(step: AnyStep, seat: str) -> str:
    players = _round_from(step, seat)
    return players[1 % len(players)].turn.waiting[0]
