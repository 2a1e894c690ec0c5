"""The cost of one unit of work at ten times the job, over the usual. 1 is in step with the job."""

import json
from random import Random

from attrs import frozen

import referee
from referee.testing import play_out
from referee_sea_battle import Fire
from tests.benchmarks.matches import kept_by, typed
from tests.benchmarks.size import CLASSIC
from tests.benchmarks.timing import ratio, show

MOST = 2
ROUNDS = 3

WIDE = {"width": 32, "height": 32}
FLEETS = {
    "battleship": CLASSIC,
    "sea-battle": "battleship 4, cruiser 3, destroyer 2, submarine 1",
    "morskoi-boi": "battleship 4, " + "cruiser 3, " * 2 + "destroyer 2, " * 3 + "boat 1, " * 4,
}


@frozen
class Job:
    """Random games under these terms, each cut off after so many steps."""

    game: str
    options: dict
    games: int = 1
    steps: int = 100_000
    house_rules: tuple = ()

    def start(self, seed):
        terms = {"options": self.options, "house_rules": self.house_rules}
        return referee.start(self.game, **terms, chance=referee.Seeded(seed))

    def matches(self):
        return [play_out(self.start(n), Random(n), self.steps) for n in range(self.games)]


class Played:
    """A job's games, ready to be gone through again in each way."""

    def __init__(self, job):
        self.job, matches = job, job.matches()
        self.moves = list(map(typed, matches))
        self.texts = [str(match.record()) for match in matches]
        self.views = [match.view(match.seats[0]) for match in matches]
        self.actions = sum(weight(action) for moves in self.moves for _, action in moves)
        size = len(json.dumps(referee.to_data(self.views)))
        # One view is written too soon to be timed.
        self.copies = 1 + 200_000 // size
        self.bytes = size * self.copies

    def play(self):
        matches = list(map(self.job.start, range(self.job.games)))
        for match, moves in zip(matches, self.moves, strict=True):
            for seat, action in moves:
                match.play(seat, action)
        return matches

    def resume(self):
        again = {"collection": self.job.options.get("collection")}
        return [referee.resume(text, options=again) for text in self.texts]

    def playouts(self):
        return self.job.matches()

    def to_data(self):
        return referee.to_data(self.views * self.copies)


def weight(action):
    """A salvo counts once for each shot, since a larger fleet fires more at a time."""
    return len(action.cells) if isinstance(action, Fire) else 1


def panic(fleet, mode):
    return {"entente fleet": fleet, "central fleet": fleet, "mode": mode}


def harbour(width, height):
    rows = ["..o.o", "", "..o.o", *[""] * (height // 2 - 4), *[".....III"] * 3]
    rows += [""] * (height - len(rows))
    return {"map": "/".join(row.ljust(width, ".") for row in rows)}


def collection(cards):
    kinds = "battleship", "carrier", "cruiser", "destroyer", "submarine", "aircraft"
    each = (f'4 x "Card {n}" ({kinds[n % 6]}, {5 + n % 20}, torpedo)' for n in range(cards))
    return {"collection": "; ".join(each)}


def forces(each):
    kinds = "BB", "BC", "AC", "DD", "SUB"
    ships = "; ".join(f"{each} x Old {kind} ({kind}, attack 3, defence 5)" for kind in kinds)
    return {"allied forces": ships, "central forces": ships}


def jobs():
    """What is ten times larger, the usual job and the large one."""
    for game, fleet in FLEETS.items():
        usual, ships = Job(game, {}, 6), ", ".join([fleet.strip(", ")] * 10)
        endless = {"options": {"width": 100, "height": 100}, "house_rules": ("repeat-shots",)}
        yield "length", Job(game, games=10, steps=100, **endless), Job(game, steps=1000, **endless)
        yield "field", usual, Job(game, WIDE)
        yield "field and fleet", usual, Job(game, WIDE | {"fleet": ships})
    few = "merchant 1, u-boat 1, destroyer 1"
    many = "merchant 5, u-boat 5, destroyer 5, armored-cruiser 5, light-cruiser 5, mine-layer 5"
    for mode in "race", "battle":
        small, large = (panic(fleet, mode) for fleet in (few, many))
        yield f"{mode} fleet", Job("naval-panic", small, 8), Job("naval-panic", large)
    yield "length", Job("naval-panic", {}, 10, 80), Job("naval-panic", {}, 1, 800)
    yield "map", Job("broadside", {}, 10), Job("broadside", harbour(41, 48), 3)
    long = harbour(100, 100)
    yield "length", Job("broadside", long, 10, 30), Job("broadside", long, 1, 300)
    war = "war-at-sea"
    yield "points", Job(war, {}, 6), Job(war, {"points": 2000})
    yield "collection", Job(war, collection(30), 4), Job(war, collection(300), 4)
    yield "forces", Job("battle-board", forces(2), 24), Job("battle-board", forces(20), 8)


def compare(name, usual, large):
    def slower(way):
        return ratio(lambda _: way(large), lambda _: way(usual), ROUNDS)[0]

    per_action = usual.actions / large.actions
    few, many = (each.actions // each.job.games for each in (usual, large))
    print(f"  {name}: {many} actions a game, against {few}")
    for measure, times in [
        ("typed play, an action", slower(Played.play) * per_action),
        ("resume, an action", slower(Played.resume) * per_action),
        ("playouts, an action", slower(Played.playouts) * per_action),
        ("memory, an action", kept_by(large.play) / kept_by(usual.play) * per_action),
        ("to_data(view), a byte", slower(Played.to_data) * usual.bytes / large.bytes),
    ]:
        show(f"  {measure}", times, "times", most=MOST)


def run(*games):
    for what, usual, large in jobs():
        if usual.game in games or not games:
            compare(f"{usual.game}, ten times the {what}", Played(usual), Played(large))
