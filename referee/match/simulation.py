"""Random play."""

from random import Random

from referee.dice import sample
from referee.match.match import Match
from referee.rules.actions import Action


def random_move(match: Match, rng: Random) -> tuple[str, Action] | None:
    """A legal action of one of the waiting seats, or None if none of them finds one."""
    waiting = match.waiting
    for seat in waiting if len(waiting) == 1 else sample(rng, waiting, len(waiting)):
        if (action := match.random_action(seat, rng)) is not None:
            return seat, action
    return None


def play_out(match: Match, rng: Random, steps: int = 100_000) -> Match:
    """Play at random until the game ends, nobody finds an action, or `steps` have been played."""
    for _ in range(steps):
        if (move := random_move(match, rng)) is None:
            break
        match.play(move[0], move[1])
    return match
