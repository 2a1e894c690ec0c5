"""Sampled worlds and playouts a second, and the computer opponent against random play."""

import time
from random import Random

import referee
from referee.dice import sample
from referee.match.simulation import play_out, random_move
from tests.benchmarks.timing import show, sized

OUTSIDE_THE_FAMILY = "naval-panic", "broadside", "war-at-sea", "battle-board"
# Each game that has a winner, with as many games as fit in about a minute in all.
GAMES = {
    "battleship": 20,
    "sea-battle": 20,
    "morskoi-boi": sized(6, 10),
    "naval-panic": sized(6, 10),
    "broadside": 10,
}
POSITIONS = 6


def positions(game):
    """Spread evenly over random games."""
    for seed in range(POSITIONS):
        match, rng, passed = referee.start(game, chance=referee.Seeded(seed)), Random(seed), []
        while move := random_move(match, rng):
            passed.append(match.fork(referee.Seeded(seed)))
            match.play(*move)
        yield passed[len(passed) * (2 * seed + 1) // (2 * POSITIONS)]


def a_second(job, matches):
    start, rng, rounds = time.process_time(), Random(0), 0
    while (spent := time.process_time() - start) < 1:
        rounds += 1
        for match in matches:
            job(match, match.seats[rounds % len(match.seats)], rng)
    return rounds * len(matches) / spent


def world(match, seat, rng):
    return match.sample(seat, rng)


def playout(match, seat, rng):
    play_out(match.sample(seat, rng), rng)


def against_random(game, seed):
    """The computer's points, 1 for a win and half for no winner, and the time of each answer."""
    match, rng, times = referee.start(game, chance=referee.Seeded(seed)), Random(seed), []
    computer = match.seats[seed % len(match.seats)]

    def action_of(seat):
        if seat != computer:
            return match.random_action(seat, rng)
        start = time.process_time()
        action = match.computer_action(seat, rng)
        times.append(time.process_time() - start)
        return action

    while match.outcome is None:
        seats = sample(rng, match.waiting, len(match.waiting))
        match.play(*next((seat, action) for seat in seats if (action := action_of(seat))))
    winners, side = match.outcome.winners, match.view(None).setup.side_of(computer)
    return (side in winners) / len(winners) if winners else 0.5, times


def run():
    for game in OUTSIDE_THE_FAMILY:
        matches = list(positions(game))
        show(f"{game}: worlds a second", a_second(world, matches))
        show(f"{game}: playouts a second", a_second(playout, matches))
    for game, games in GAMES.items():
        points, times = zip(*(against_random(game, seed) for seed in range(games)), strict=True)
        score, note = 100 * sum(points) / games, f"{games} games, taking each seat in turn"
        show(f"{game}: the computer's score against random play", score, "%", least=60, note=note)
        show(f"{game}: its slowest answer", max(map(max, times)), "s", most=1.5)
