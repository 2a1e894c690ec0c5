"""Draws the manual's pictures again: `python -m tests.drawing.gallery`."""

from pathlib import Path
from random import Random

import referee
from referee.drawing.svg import svg_parts
from referee.grid import Cell, Heading, HexGrid
from referee.match.simulation import play_out
from referee.scene import Arrow, Board, Mark, Scene

ROOT = Path(__file__).parents[2]

# Each game's example record or the seed of a random game, and how far through it to draw.
SHOTS = {
    "sea-battle": (4, 0.55),
    "battleship": (2, 0.5),
    "morskoi-boi": (5, 0.6),
    "naval-panic": (1, 0.95),
    "broadside": ("red-wins", 0.7),
    "war-at-sea": ("full", 0.75),
    "battle-board": ("night-action", 0.7),
}


def played(game, source):
    if isinstance(source, int):
        return play_out(referee.start(game, chance=referee.Seeded(source)), Random(source), 5000)
    return referee.resume((ROOT / f"examples/records/{game}-{source}.game").read_text("utf-8"))


def hexes():
    """The example of the manual's section on grids."""
    sea, (ship, foe, island) = HexGrid(8, 6), map(Cell.parse, ("C3", "G3", "E3"))
    marks = [Mark(c, "ground", "gold", hint="the arc") for c in sea.arc(ship, Heading.N, 1, 2, 4)]
    marks += [
        Mark(island, "ground", "green", hint="the island"),
        Mark(ship, "counter", "red", heading=Heading.N),
        Mark(foe, "counter", "blue", heading=Heading.SW),
    ]
    return Scene(((Board("", sea, tuple(marks), arrows=(Arrow(ship, island, shot=True),)),),))


def main():
    (ROOT / "docs/pictures/grids.svg").write_text("".join(svg_parts(hexes())) + "\n", "utf-8")
    for game, (source, share) in SHOTS.items():
        record = played(game, source).record()
        match = referee.resume(record, int(len(record.moves) * share))
        seat = next((seat for seat in match.waiting if seat in match.seats), match.seats[0])
        # The squares for clicking are of no use in a manual.
        picture = "".join(svg_parts(match.scene(seat))) + "\n"
        (ROOT / f"docs/pictures/{game}.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
