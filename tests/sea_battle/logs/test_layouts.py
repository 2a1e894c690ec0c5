"""Invented fleets, as programs draw and list them."""

import json
import re
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples/logs"
DRAWN = (EXAMPLES / "fleet.txt").read_text()
ROWS = [line.split()[1:] for line in DRAWN.splitlines()[1:]]
BITS = [[int(mark != ".") for mark in row] for row in ROWS]
FLEET = {
    "carrier A1-E1",
    "battleship A3-A6",
    "cruiser H3-J3",
    "submarine E6-E8",
    "destroyer I9-J9",
}
SHIPS = [
    ("Carrier", 0, 0, 5, "H"),
    ("Battleship", 0, 2, 4, "V"),
    ("Cruiser", 7, 2, 3, "H"),
    ("Submarine", 4, 5, 3, "V"),
    ("Destroyer", 8, 8, 2, "H"),
]
XY = "--order", "xy"
BORDER = "  +" + "---+" * 10 + "\n"


def listed(form):
    return "".join(
        form.format(ship=s, x=x, y=y, size=n, way=way, cell=f"{'ABCDEFGHIJ'[x]}{y + 1}") + "\n"
        for s, x, y, n, way in SHIPS
    )


def cells(ship, x, y, size, way):
    return [{"x": x + n * (way == "H"), "y": y + n * (way == "V")} for n in range(size)]


def placed(done):
    return {move.partition("place ")[2] for move in done.moves if "place " in move}


LAYOUTS = {
    "lettered": (DRAWN, ()),
    "bare": ("\n".join("".join("~#"[bit] for bit in row) for row in BITS), ()),
    "csv of bits": ("\n".join(",".join(map(str, row)) for row in BITS), ()),
    "csv of crosses": ("\n".join(",".join("x" * bit for bit in row) for row in BITS), ()),
    "printed lists": ("\n".join(str(row) for row in ROWS), ()),
    "boxed": (
        "".join(
            f"{BORDER}{n} | {' | '.join(row).replace('.', ' ')} |\n" for n, row in enumerate(ROWS)
        ),
        (),
    ),
    "json grid": (json.dumps({"board": BITS}), ()),
    "bare json grid": (json.dumps(BITS), ()),
    "words": (listed("{ship}: {cell} {way}"), ()),
    "lengths": (listed("{cell} {way} {size}"), ()),
    "pairs": (listed("{ship} ({size}) at ({x}, {y}) {way}"), XY),
    "numbers": (listed("{ship},{y},{x},{way}"), ("--order", "yx")),
    "labelled": (listed("{ship} row={y} col={x} {way}"), ()),
    "ends": ("\n".join(sorted(FLEET)), ()),
    "ends as cells": ("\n".join(sorted(FLEET)), ("--placement", "{ship} {cells}")),
    "table of ends": ("ship,cells\n" + "\n".join(sorted(FLEET)).replace(" ", ","), ()),
    "table": ("name,x,y,length,orientation\n" + listed("{ship},{x},{y},{size},{way}"), ()),
    "json": (
        json.dumps(
            [{"name": s, "x": x, "y": y, "horizontal": w == "H"} for s, x, y, _, w in SHIPS]
        ),
        (),
    ),
    "json by name": (
        json.dumps({s: {"start": [x, y], "direction": w} for s, x, y, _, w in SHIPS}),
        XY,
    ),
    "json cells": (json.dumps({"ships": {ship[0]: cells(*ship) for ship in SHIPS}}), ()),
    "json ends": (
        json.dumps([{"ship": s[0], "start": cells(*s)[0], "end": cells(*s)[-1]} for s in SHIPS]),
        (),
    ),
    "json coordinates": (
        json.dumps([{"coordinates": [[c["y"], c["x"]] for c in cells(*s)]} for s in SHIPS]),
        ("--order", "yx"),
    ),
    "pattern": (
        listed("Ann put her {ship} on {cell}, facing {way}"),
        ("--placement", "{seat} put her {ship} on {cell}, facing {direction}"),
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_one_fleet_as_many_programs_write_it(run, name):
    text, flags = LAYOUTS[name]
    assert placed(run(text, *flags)) == FLEET
    assert run(text, *flags, "--check").stdout.startswith("1 game: 1 valid")


def test_overlapping_ships_are_found_on_the_line_of_the_second(run):
    done = run((EXAMPLES / "ships.txt").read_text(), "--check")
    assert done.exit_code == 1
    assert done.stdout.startswith("log:4: battleship/no-overlap")


@pytest.mark.parametrize(
    ("before", "after", "line"),
    [(" 8 . . . . S", " 8 . . . . .", 7), (" 8 . . . . S .", " 8 . . . . . S", 7)],
)
def test_a_misdrawn_ship_is_refused_on_its_row(run, before, after, line):
    done = run(DRAWN.replace(before, after), "--check")
    assert (done.exit_code, done.stdout[:6]) == (1, f"log:{line}:")


def test_a_fleet_alone_is_judged_as_a_whole_one(run):
    text = DRAWN.replace("D D", ". .")
    checked, printed = run(text, "--check"), run(text)
    assert (checked.exit_code, printed.exit_code, printed.stdout) == (1, 2, "")
    assert "a fleet has 5 ships, not 4" in checked.stdout


def test_ships_of_one_length_must_be_told_apart_once_an_answer_names_one(run):
    labels, _, rows = DRAWN.partition("\n")
    Path("bo.txt").write_text(labels + "\n" + re.sub("[A-Z]", "#", rows))
    flags = "--pattern", "{seat} {cell} {answer}", "--fleet", "Bo=bo.txt", "--check"
    assert run("Ann H3 hit\n", *flags).exit_code == 0
    assert "may be the cruiser or submarine" in run("Ann H3 hit submarine\n", *flags).stderr


def test_ships_that_touch_are_cut_apart_only_if_one_way_fits(run):
    flags = "--option", "fleet=cruiser 3, boat 2", "--option", "width=5", "--option", "height=3"
    assert placed(run("###..\n.#...\n.#...\n", *flags)) == {"cruiser A1-C1", "boat B2-B3"}
    assert "log:1: ships touch" in run("#####\n.....\n.....\n", *flags).stderr


def test_two_fleets_are_one_game(run):
    done = run(f"Ann's fleet:\n{DRAWN}\nBo:\n{listed('{ship} {cell} {way}')}")
    assert [move.partition(":")[0] for move in done.moves] == ["Ann"] * 5 + ["Bo"] * 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (listed("{ship},{x},{y},{way}"), "--order"),
        ("Carrier x=1 y=2 down", "--origin"),
        ("3 4 5 H", "nothing reads '3 4 5 H'"),
        ("Carrier A1-A5 across", "contradict its length or its direction"),
        ("ship,cells,length\nDestroyer,A1 A2,3", "contradict its length"),
        (DRAWN + ". " * 10, "log:12: this grid has 1 row"),
        (DRAWN.rpartition("10")[0], "log:2: this grid has 9 rows"),
    ],
)
def test_what_cannot_be_told_is_asked_for(run, text, cause):
    done = run(text)
    assert (done.exit_code, cause in done.stderr) == (2, True)


def test_shots_are_held_to_a_fleet_from_another_file(run):
    flags = "--pattern", "{seat} {cell} {answer}", "--fleet", "Bo=bo.txt", "--check"
    shots = "Ann B1 hit\nBo A1 miss\nAnn A2 hit\n"
    Path("bo.txt").write_text(DRAWN)
    assert run(shots, *flags).stdout.startswith("log:3: core/answer")
    Path("bo.txt").write_text(re.sub(r"(?m)^...", "", DRAWN.partition("\n")[2]))
    assert "--order" in run(shots, *flags).stderr
    Path("bo.txt").write_text((EXAMPLES / "ships.txt").read_text())
    assert run(shots, *flags).stdout.startswith("bo.txt:4: battleship/no-overlap")


def test_a_grid_with_lettered_rows_shows_what_a_letter_means(run):
    rows = [f"{letter} {' '.join(row)}" for letter, row in zip("ABCDEFGHIJ", ROWS, strict=True)]
    Path("fleet.txt").write_text("  1 2 3 4 5 6 7 8 9 10\n" + "\n".join(rows))
    flags = "--pattern", "{cell} {answer}", "--fleet", "fleet.txt", "--check"
    done = run("A2 hit\nB1 miss\n", *flags)
    assert (done.exit_code, "letters are read as rows" in done.stderr) == (0, True)
