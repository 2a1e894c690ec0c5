"""What a web host pays on each request, and a bot for each playout, in every game."""

import json

from tests.benchmarks.growth import Job, Played
from tests.benchmarks.matches import GAMES
from tests.benchmarks.timing import ratio, show

ROUNDS = 7


def measure(game):
    played = Played(Job(game, {}, 2 if game == "naval-panic" else 8))
    data, games = played.to_data(), played.job.games

    def against(ours, baseline):
        return ratio(lambda _: ours(), lambda _: baseline(), ROUNDS)

    times, spent, _ = against(played.to_data, lambda: json.dumps(data))
    note = f"({spent / len(data) * 1000:.2f} ms for the last view)"
    show(f"{game}: to_data(view), over json.dumps of it", times, "times", most=3.5, note=note)
    times, spent, _ = against(played.resume, played.play)
    note = f"({spent / games * 1000:.1f} ms a game)"
    show(f"{game}: resume, over typed play", times, "times", most=2.5, note=note)
    times, spent, _ = against(played.playouts, played.play)
    note = f"({games / spent:.0f} a second, of {sum(map(len, played.moves)) // games} actions)"
    show(f"{game}: a playout, over typed play", times, "times", most=4, note=note)


def run():
    for game in GAMES:
        measure(game)
