"""Worlds for bots in the Battleship family, and the shots that firing by the chances needs."""

from random import Random
from statistics import mean, median, stdev

import referee
from referee.match.simulation import play_out
from referee.rules import Budget, Case
from referee_sea_battle import Fire, Place
from referee_sea_battle.audit.besides import Besides
from referee_sea_battle.audit.chances import chances_of
from referee_sea_battle.audit.fair import FairFleets
from tests.benchmarks.timing import cpu, show, sized

# A fifth of what a hint spends, to keep the run to minutes. The noise can only cost shots.
EFFORT = 200


def run():
    # Either bound is about four standard errors over the aim.
    games, most = sized((400, 46.3), (1000, 45.7))
    worlds()
    shots = [shots_to_sink(Random(seed)) for seed in range(games)]
    note = f"(standard error {stdev(shots) / games**0.5:.2f}; the aim is 44.5)"
    show(f"likeliest cell: mean shots in {games} games", mean(shots), most=most, note=note)


def worlds():
    for game, least in ("battleship", 200), ("sea-battle", 1000), ("morskoi-boi", None):
        for when, share in ("at the first shot", 0), ("halfway", 0.5), ("late", 0.8):
            rates = [worlds_a_second(position(game, seed, share)) for seed in range(7)]
            bound = least if when == "late" or game == "sea-battle" else None
            note = f"(slowest of 7 games: {min(rates):.0f})"
            show(f"{game}: worlds {when}", median(rates), "/s", least=bound, note=note)


def position(game, seed, share):
    """A random game after that share of its salvos."""
    moves = play_out(referee.start(game), Random(seed), 1000).record().moves
    salvos = sum(move.action.startswith("fire") for move in moves)
    match = referee.start(game)
    for move in moves[: len(moves) - salvos + int(salvos * share)]:
        match.play(move.seat, move.action)
    return match


def worlds_a_second(match, number=50):
    rng = Random(0)
    return number / cpu(lambda: [match.sample("red", rng) for _ in range(number)])


def shots_to_sink(rng):
    match = referee.start("battleship", house_rules=["solitaire"])
    settings = match.view("red").settings
    for placement in uniform_fleet(settings, rng):
        match.play("blue", placement)
    while not match.outcome:
        waters = match.view("red").public["blue"]
        told = [(Fire(salvo.cells), salvo.answer) for salvo in waters.salvos]
        fleets = FairFleets(Case.of(match, "blue", told, Budget()), Besides())
        chances = dict(zip(settings.grid.cells, chances_of(fleets, rng, EFFORT).cells, strict=True))
        match.play("red", Fire((max(waters.fresh, key=chances.get),)))
    return match.view("red").public["blue"].shots


def uniform_fleet(settings, rng):
    """Without the sampler: every ship anywhere, and all again if two overlap."""
    while True:
        fleet = []
        for ship in settings.fleet:
            first, line = rng.randint(1, 11 - ship.size), rng.randint(1, 10)
            way = rng.choice((1, -1))
            cells = [settings.grid.cell(*(first + n, line)[::way]) for n in range(ship.size)]
            fleet.append(Place(ship.name, tuple(cells)))
        if len({cell for place in fleet for cell in place.cells}) == settings.fleet.size:
            return fleet


if __name__ == "__main__":
    run()
