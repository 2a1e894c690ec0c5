"""OpenSpiel's `battleship` as an oracle. `python -m tests.sea_battle.openspiel 1000` runs all."""

import re
import sys
from functools import cache
from random import Random

import pyspiel

import referee
from referee.dice import pick
from referee.grid import Cell, Heading
from referee_sea_battle import Fire, Place

SEATS = ("red", "blue")
SHIPS = (("carrier", 5), ("battleship", 4), ("cruiser", 3), ("submarine", 3), ("destroyer", 2))
RESULTS = {"W": "miss", "H": "hit", "S": "sunk"}


def load():
    terms = {"ship_sizes": "[5;4;3;3;2]", "ship_values": "[1;1;1;1;1]", "num_shots": 100}
    return pyspiel.load_game("battleship", terms | {"allow_repeated_shots": False})


@cache
def _action(ship, number):
    kind, place = divmod(number, 100)
    cell = Cell(place % 10 + 1, place // 10 + 1)
    if kind == 0:
        return Fire((cell,))
    name, size = SHIPS[ship]
    return Place(name, [cell.step((Heading.E, Heading.S)[kind - 1], n) for n in range(size)])


def translated(ply, number):
    """The seat and the action for OpenSpiel's action id at that point of a game."""
    return SEATS[ply % 2], _action(min(ply // 2, 4), number)


def compare(game, seed):
    """Play one random game in both, and assert that they agree at every step."""
    state, match, rng, ply = game.new_initial_state(), referee.start("battleship"), Random(seed), 0
    while not state.is_terminal():
        player, legal = state.current_player(), state.legal_actions()
        seat = SEATS[player]
        candidates = range(100, 300) if ply < 10 else range(100)
        assert legal == [n for n in candidates if match.judge(seat, translated(ply, n)[1]).legal]
        assert ply < 10 or match.waiting == (seat,)
        number = pick(rng, legal)
        state.apply_action(number)
        events = match.play(*translated(ply, number))
        if ply >= 10:
            told = re.findall(r"/shot_\d_\d:(\w)", state.information_state_string(player))[-1]
            assert events[0].answer[0].result == RESULTS[told]
        ply += 1
        assert (match.outcome is not None) == state.is_terminal()
    returns = state.returns()
    assert match.outcome.winners == (SEATS[returns.index(max(returns))],)
    assert match.scores["red"] - match.scores["blue"] == returns[0]


if __name__ == "__main__":
    for seed in range(games := int(sys.argv[1])):
        compare(load(), seed)
    print(f"{games} games agree")
