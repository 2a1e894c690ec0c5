"""A bot for any game. It tries a few actions in worlds that fit what its seat knows.

python examples/bot.py broadside
"""

import sys
from random import Random

import referee
from referee.testing import play_out


def choose(match, seat, rng, actions=4, worlds=4):
    wins = dict.fromkeys((match.random_action(seat, rng) for _ in range(actions)), 0)
    wins.pop(None, None)
    for _ in range(worlds if len(wins) > 1 else 0):
        world = match.sample(seat, rng)  # a fork of the match itself would cheat
        for action in wins:
            trial = world.fork(referee.Seeded(str(rng.random())))
            trial.play(seat, action)
            outcome = play_out(trial, rng).outcome
            wins[action] += outcome is not None and seat in outcome.seats
    return max(wins, key=wins.get, default=None)


def play(match, bot, rng):
    while match.outcome is None:
        seat = rng.choice(match.waiting)
        action = choose(match, seat, rng) if seat == bot else match.random_action(seat, rng)
        if action is not None:
            match.play(seat, action)
    return match


if __name__ == "__main__":
    match = referee.start(sys.argv[1] if sys.argv[1:] else "broadside")
    print(play(match, match.seats[0], Random()).record())
