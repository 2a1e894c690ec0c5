"""A record for each family of games that ends in a fault without cells, and what is at fault."""

from pathlib import Path

RECORDS = Path(__file__).parents[2] / "examples/records"


def instead_of(name, start, line):
    """An example record up to its first line that starts so, with other lines in its place."""
    text = (RECORDS / f"{name}.game").read_text("utf-8")
    return f"{text[: text.index(chr(10) + start)]}\n{line}\n"


FAULTS = {
    "broadside": (
        instead_of("broadside-red-wins", "red: end", "red: sail line-2 NW 0\nred: sail line-1 W 0"),
        ["L14", "line-1"],
    ),
    "war-at-sea": (
        instead_of(
            "war-at-sea-full", "allies: deploy Cape Solace 3", "allies: deploy Cape Solace 3 row 9"
        ),
        ["Cape Solace 3"],
    ),
    "battle-board": (
        instead_of("battle-board-night-action", "central: place", "central: place Hecht line"),
        ["Hecht"],
    ),
    "naval-panic": (
        instead_of("naval-panic-battle", "cy: move B1 B15", "cy: move B1 off"),
        ["B1"],
    ),
    "battleship": (
        "game: battleship\nred: place cruiser A1-A3\nblue: lift cruiser\n",
        ["cruiser"],
    ),
}
