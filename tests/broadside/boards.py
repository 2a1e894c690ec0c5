"""Positions drawn as text.

A ship is its letter and an arrow: F and G are the frigates, B the brig, M the merchant, and L and K
the ships of the line. Digits after the arrow are its masts, if it has lost any.
"""

import referee
from referee import HouseRule, Scripted
from referee.fleet import Fleet, Ship
from referee.grid import Cell, Heading

NAMES = {
    "F": "frigate-1",
    "G": "frigate-2",
    "B": "brig",
    "M": "merchant",
    "L": "line-1",
    "K": "line-2",
}
MASTS = {"F": 3, "G": 3, "B": 2, "M": 1, "L": 4, "K": 4}
ARROWS = dict(zip("↑↗→↘↓↙←↖", ["N", "NE", "E", "SE", "S", "SW", "W", "NW"], strict=True))
ARROW_OF = {heading: arrow for arrow, heading in ARROWS.items()}

# Cards that bring the wind round from the east.
CARDS_TO = {
    "E": [],
    "SE": ["JC", "AC", "QH", "KH"],
    "S": ["AH", "2H"],
    "SW": ["QH", "AH"],
    "W": ["QH", "KH"],
    "NW": ["QC", "AC"],
    "N": ["AC", "2C"],
    "NE": ["JC", "AH"],
}

SET_UP = """
    blue: place frigate-1 E2
    blue: place frigate-2 E4
    blue: place brig C2
    blue: place merchant C4
    red: place line-1 G12 N
    red: place line-2 K12 NW
"""

OPEN_SEA = ["." * 13] * 15
DEFAULT = [*OPEN_SEA[:1], "..o.o........", *OPEN_SEA[:1], "..o.o........", *OPEN_SEA[:2]]
DEFAULT += [".....III....."] * 3 + OPEN_SEA[:6]


def begun(cards=(), **terms):
    """An ordinary game, at Blue's first turn."""
    terms.setdefault("chance", Scripted(cards))
    match = referee.start("broadside", **terms)
    for line in SET_UP.strip().splitlines():
        colour, action = line.strip().split(": ")
        match.play(match.seats[colour == "red"], action)
    return match


def sea(picture, at="A10", cards=("2H", "2S"), options=None, house_rules=()):
    """Blue to move, with only the ships drawn. The top left is `at` on the default map."""
    corner, rows, ships = Cell.parse(at), [list(row) for row in DEFAULT], {}
    for down, line in enumerate(picture.strip().splitlines()):
        for across, token in enumerate(line.split()):
            cell = Cell(corner.column + across, corner.row + down)
            if token == "x":
                rows[cell.row - 1][cell.column - 1] = token
            elif token != ".":
                ships[token[0]] = cell, ARROWS[token[1]], int(token[2:] or MASTS[token[0]])
    match = referee.start(
        "broadside",
        house_rules=[_anywhere(ships), *house_rules],
        options={"map": "/".join(map("".join, rows)), **(options or {})},
        chance=Scripted(cards),
    )
    for letter in sorted(ships, key=list(NAMES).index):
        cell, heading, _ = ships[letter]
        match.play(_seat(letter), f"place {NAMES[letter]} {cell} {heading}")
    return match


def _seat(letter):
    return "red" if letter in "LK" else "blue"


def _anywhere(ships):
    rule = HouseRule("anywhere", "Sets up a picture.", games="broadside")
    fleets = {
        seat: Fleet(
            tuple(
                Ship(name, name.split("-")[0], ships[letter][2])
                for letter, name in NAMES.items()
                if letter in ships and _seat(letter) == seat
            )
        )
        for seat in ("blue", "red")
    }
    rule.adjusts("fleet")(lambda answer, view, seat: fleets[seat])
    rule.adjusts("starting-stars")(lambda answer, view, seat: view.settings.grid.everywhere)
    rule.adjusts("starting-headings")(lambda answer, view, seat: tuple(Heading))
    return rule


def turn_the_wind(match, wind):
    """Both sides pass until the match's script has drawn `CARDS_TO[wind]`."""
    for _ in CARDS_TO[wind]:
        match.play(match.waiting[0], "end")
    assert match.waiting == ("blue",) and match.view(None).public.wind is Heading(wind)
    return match


def assert_shows(match, picture, at="A10"):
    """The ships on the board are just those of the picture."""
    corner, letters = Cell.parse(at), {name: letter for letter, name in NAMES.items()}
    drawn = {
        Cell(corner.column + across, corner.row + down): token
        for down, line in enumerate(picture.strip().splitlines())
        for across, token in enumerate(line.split())
        if token not in (".", "x")
    }
    found = {}
    for ship in match.view(None).public.ships.values():
        letter = letters[ship.name]
        masts = "" if ship.masts == MASTS[letter] else ship.masts
        found[ship.cell] = f"{letter}{ARROW_OF[ship.heading.name]}{masts}"
    assert found == drawn


def told(events):
    return [str(event) for event in events]
