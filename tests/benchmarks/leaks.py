"""The conformance check with its defaults, on three seeds of each planted leak, or ten in full."""

from functools import partial

from referee.testing import assert_conforms
from tests.benchmarks.timing import cpu, show, sized
from tests.testing.leaks import LEAKS, edited

GAMES = "battleship", "sea-battle", "morskoi-boi", "naval-panic", "war-at-sea", "battle-board"
HONEST = {game: partial(assert_conforms, game) for game in GAMES}
HONEST |= {game: partial(edited, game) for game in ("melee", "patrol")}


def is_found(check, seed):
    try:
        check(seed=seed)
    except AssertionError as failure:
        return "a secret reaches" in str(failure)
    return False


def run():
    seeds, least = sized((3, 3), (10, 9))
    for name, check in LEAKS.items():
        show(name, sum(is_found(check, seed) for seed in range(seeds)), f"of {seeds}", least=least)
    for name, check in HONEST.items():
        seconds = max(cpu(partial(check, seed=seed)) for seed in range(sized(1, 10)))
        show(f"{name} passes in", seconds, "s", most=12)
