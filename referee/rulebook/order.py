"""The order of play: the operations on turns that every game with `Turns` has."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.frozen import FrozenMap
from referee.rules.events import PutOut
from referee.rules.house import Note
from referee.rules.questions import operation
from referee.rules.step import AnyStep, overrule, rounds_of, set_turn, turns_given, turns_of
from referee.rules.view import OUT
from referee.turns import Outcome, Player, Turn

# Notes, so that the view of a game in which none of this happens has nothing about it.
_out: Note[tuple[str, ...]] = Note(OUT, (), "public")
_to_miss: Note[FrozenMap[str, int]] = Note("core/turns-to-miss", FrozenMap(), "public")
_again: Note[str | None] = Note("core/goes-again", None, "public")


@operation("end-turn")
def end_turn(step: AnyStep) -> None:
    """End the turn under way, and give the next. Where all act at once, end the seat's part."""
    turns = turns_of(step)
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
    turns, phase = turns_of(step), _phase(step)
    if (again := _again.get(step)) is not None:
        seat = again
        _again.set(step, None)
    due, missed = _round_from(step, seat), []
    if out := step.out:
        due = tuple(player for player in due if player.side not in out)
    while due and (to_miss := _to_miss.get(step)).get(name := due[0].name):
        _to_miss.set(step, to_miss.set(name, to_miss[name] - 1))
        missed.append(name)
        due = *due[1:], due[0]
    waiting: tuple[str, ...] = ()
    for player in due:
        if turns.can_play is None or turns.can_play(step, player.seats[0]):
            waiting = player.seats
            break
    set_turn(step, Turn(phase, waiting, turns.prompt))
    if turns.begins is not None and waiting:
        turns.begins(step, waiting[0])
    for name in missed:
        step.say(f"{name} misses a turn")


@operation("go-again")
def go_again(step: AnyStep, seat: str) -> None:
    """Let the seat have the next turn. If this step has passed the turn on, take it back."""
    _phase(step)
    if turns_given(step):
        step.give_turn(seat)
    else:
        _again.set(step, seat)


@operation("miss-turn")
def miss_turn(step: AnyStep, seat: str) -> None:
    """Make the seat miss the next turn that it would be given."""
    _phase(step)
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
    if turn.phase in turns_of(step).together:
        finish(step, *own)
    elif set(own).issuperset(turn.waiting):
        step.give_turn(_next(step, turn.waiting[0]))
    if step.seat in own:
        overrule(step)


OPERATIONS: tuple[Callable[..., Any], ...] = end_turn, give_turn, go_again, miss_turn, put_out


def finish(step: AnyStep, *seats: str) -> None:
    """Stop waiting for some seats in a phase in which all act at once, and go on after the last."""
    turn = step.turn
    done = {each for seat in seats for each in _round_from(step, seat)[0].seats}
    if done.isdisjoint(turn.waiting):
        return
    step.turn = Turn(turn.phase, still_in(step, turn.waiting, done), turn.prompt)
    if not step.turn.waiting:
        if then := turns_of(step).together[turn.phase]:
            then(step)
        else:
            step.give_turn(step.seats[0])


def last_side(step: AnyStep) -> Outcome | None:
    """The end of a game in which sides have been put out, once at most one is left."""
    left = tuple(side for side in step.setup.sides if side not in step.out)
    if len(left) > 1:
        return None
    if not left:
        return Outcome("complete", (), "every side is out", rule="core/last-side")
    return Outcome("win", left, "every other side is out", rule="core/last-side")


def still_in(step: AnyStep, seats: Sequence[str], less: set[str]) -> tuple[str, ...]:
    """Those of the seats whose sides are not out, `less` some more."""
    less = less.union(*(step.setup.sides[side] for side in step.out))
    return tuple(seat for seat in seats if seat not in less)


def _phase(step: AnyStep) -> str:
    """The phase in which turns are taken. A game without one has none to give or miss."""
    if (phase := turns_of(step).phase) is None:
        raise ValueError(f"in {step.setup.game} the seats act at once, and take no turns")
    return phase


def _round_from(step: AnyStep, seat: str) -> tuple[Player, ...]:
    if (players := rounds_of(step).get(seat)) is None:
        raise ValueError(f"{seat!r} is not a seat of this match")
    return players


def _next(step: AnyStep, seat: str) -> str:
    players = _round_from(step, seat)
    return players[1 % len(players)].seats[0]
