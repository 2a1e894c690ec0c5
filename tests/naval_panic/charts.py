"""Positions drawn as text, and rounds of the draft with known cards."""

from collections import Counter

from attrs import evolve, frozen

import referee
from referee import HouseRule, Scripted
from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.rules import Action
from referee.turns import Turn
from referee_naval_panic.board import SIDES
from referee_naval_panic.ships import Ship, fleet_of
from referee_naval_panic.state import ROLLING, Sea

LETTERS = {
    "n": "mine-layer",
    "m": "merchant",
    "u": "u-boat",
    "d": "destroyer",
    "a": "armored-cruiser",
    "l": "light-cruiser",
}
FOUR = ["ann", "bob", "cy", "di"]


def drawn(picture):
    """Each line is a row's number and its squares from A. Capitals are Entente's ships."""
    ships = {}
    for line in picture.strip().splitlines():
        row, *squares = line.split()
        for column, letter in enumerate("".join(squares), 1):
            if letter != ".":
                ship = Ship(SIDES[letter.islower()], LETTERS[letter.lower()])
                ships[Cell(column, int(row))] = ship
    return ships


@frozen
class Arrange(Action):
    """Set the board."""

    words = "arrange"
    ships: tuple[tuple[Cell, Ship], ...]
    in_port: tuple[int, int]
    turn: str


_arranged = HouseRule("arranged", "The table sets the board.", games="naval-panic")


@_arranged.action(Arrange, table=True, random=False, choices=lambda view: ())
def _arrange(step, action):
    sea = Sea(FrozenMap(action.ships))
    step.public = evolve(
        step.public,
        sea=sea,
        fleets=FrozenMap({s: fleet_of(Counter(kind for _, kind in sea.of(s))) for s in SIDES}),
        unplaced=FrozenMap(dict.fromkeys(SIDES, fleet_of({}))),
        in_port=FrozenMap(zip(SIDES, action.in_port, strict=True)),
    )
    step.turn = Turn(ROLLING, (action.turn,))


def lining_up(entente, central="merchant 1", *, house_rules=(), seats=None, **options):
    fleets = {"entente fleet": entente, "central fleet": central}
    return referee.start(
        "naval-panic", seats=seats, house_rules=house_rules, options=fleets | options
    )


def at_sea(ships, *, turn=None, in_port=(0, 0), house_rules=(), **terms):
    """A match with those ships on the board. A side that has none gets a far-off mine-layer."""
    ships = drawn(ships) if isinstance(ships, str) else dict(ships)
    for side, corner in zip(SIDES, (Cell(15, 1), Cell(15, 20)), strict=True):
        if all(ship.side != side for ship in ships.values()):
            ships[corner] = Ship(side, "mine-layer")
    match = lining_up("merchant 1", house_rules=[_arranged, *house_rules], **terms)
    match.play("table", Arrange(tuple(ships.items()), in_port, turn or match.seats[0]))
    return match


def rolled(match, ship, count, *then):
    """A copy in which the waiting seat has rolled `count`, and the dice will `then` show those."""
    match = match.fork(Scripted([count, *then]))
    match.play(match.waiting[0], f"roll {ship}")
    return match


def offered(match, seat):
    """The text of every action of the game that `choices` offers, with its forms filled in."""
    choices = match.choices(seat)
    filled = {
        form.fill(**{field.name: option})
        for form in choices.forms
        for field in form.fields
        for option in field.options
    }
    return ({str(action) for action in choices.actions} | filled) - {"resign"}


def cards(letters):
    return [LETTERS[letter] for letter in letters]


def deal(*hands):
    """The cards in the order of dealing, for hands listed from the dealer's left."""
    return cards("".join(map("".join, zip(*hands, strict=True))))


def drafting(*hands, then=(), house_rules=()):
    """A match that the first seat deals, with these hands in seat order."""
    script = [6, *[1] * (len(hands) - 1), *deal(*hands[1:], hands[0]), *then]
    seats = FOUR if len(hands) == 4 else None
    return referee.start(
        "naval-panic", seats=seats, house_rules=house_rules, chance=Scripted(script)
    )


def play(match, lines):
    for line in lines.split(";"):
        match.play(*map(str.strip, line.split(":")))
    return match


def told(match, seat=None):
    return [str(event) for event in match.events(seat)]
