"""How long one call takes, in random games and in the hardest positions."""

import gc
from collections import defaultdict
from random import Random

import referee
from referee.match.simulation import random_move
from tests.benchmarks.bending import crowded_bending_moves
from tests.benchmarks.matches import GAMES
from tests.benchmarks.proposals import big_proposal
from tests.benchmarks.timing import cpu, percentile, show

ACTIONS = 4000


def times_of(game):
    times, seed = defaultdict(list), 0
    while len(times["play"]) < ACTIONS:
        match, rng = referee.start(game, chance=referee.Seeded(seed)), Random(seed)
        while move := random_move(match, rng):
            seat, text = move[0], str(move[1])
            times["choices"].append(cpu(match.choices, seat))
            times["judge"].append(cpu(match.judge, seat, text))
            times["play"].append(cpu(match.play, seat, text))
        seed += 1
    return times


def run():
    gc.collect()
    for game in GAMES:
        times = times_of(game)
        for call, most in ("judge", 1), ("play", 1), ("choices", 10):
            slow = percentile(times[call], 0.99) * 1000
            show(f"{game}: {call}, 99th percentile", slow, "ms", most=most)
    times = []
    for match, seat, action in crowded_bending_moves():
        times.append(cpu(match.judge, seat, action))
    show("naval-panic: the slowest bending d20 move", max(times) * 1000, "ms", most=5)
    show("war-at-sea: proposing from 300 cards", cpu(big_proposal()) * 1000, "ms", most=1000)
