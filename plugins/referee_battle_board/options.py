"""The options of a sea combat, and the settings made from them."""

import re
from collections.abc import Iterator
from functools import partial

from attrs import evolve

from referee import BadSetup, Unreadable
from referee.frozen import FrozenMap
from referee.rules import Option, Setup
from referee.text import fold, shown, split, tidy
from referee_battle_board.chart import read_chart_text
from referee_battle_board.ships import (
    MOST_SHIPS,
    Kind,
    Ship,
    Whereabouts,
    read_kind,
    read_ships,
    write_ships,
)
from referee_battle_board.spreadsheets import SIDES, read_chart, read_forces
from referee_battle_board.state import Settings

_LISTS: dict[str, tuple[Whereabouts, str]] = {
    "forces": ("unplaced", "ships that are mustered from the start"),
    "repair pool": ("repair pool", "ships that are under repair"),
    "locker": ("locker", "ships that were sunk in earlier combats"),
}
_MOST_IN_THE_LOCKER = 5000
_MORALE = re.compile(r"(.*?)[ :=]*(?<![-.0-9])([0-9]{1,4})")


def _read_morale(text: str) -> FrozenMap[Kind, int]:
    values: dict[Kind, int] = {}
    for item in split(text):
        if (found := _MORALE.fullmatch(tidy(item))) is None or not found[1]:
            raise Unreadable(f"expected a class and a number such as 'BB 3', not {shown(item)}")
        if (kind := read_kind(found[1])) in values:
            raise Unreadable(f"{kind} is given twice")
        values[kind] = int(found[2])
    return FrozenMap(values)


def _ship_lists() -> Iterator[Option]:
    for side in SIDES:
        for name, (_, text) in _LISTS.items():
            yield Option(
                f"{side} {name}",
                f"The {side} {text}.",
                None,
                partial(read_ships, most=_MOST_IN_THE_LOCKER if name == "locker" else MOST_SHIPS),
                write=write_ships,
                values="ships, or a spreadsheet",
                from_file=partial(read_forces, side=side),
            )


OPTIONS = (
    Option(
        "chart",
        "Where results come from. The practice chart is this project's own, not the game's.",
        "practice",
        read_chart_text,
        write=str,
        values="practice, ask, or a spreadsheet",
        from_file=read_chart,
        recorded="always",
    ),
    Option.one_of(
        "scale", "The counters: a squadron is 2 FA ships, or 4 DiF.", "fa", ("fa", "dif")
    ),
    Option.yes_no("world map", "Whether the combat is on the world map.", False),
    Option(
        "morale",
        "The morale lost for a ship sunk. Other classes cost 1, this project's own default.",
        None,
        _read_morale,
        values="classes and numbers",
    ),
    *_ship_lists(),
)


def by_side(seats: tuple[str, ...]) -> tuple[str, str]:
    """The allied seat and the central one: in playing order, unless their names say otherwise."""
    one, other = seats
    return (other, one) if fold(one) == SIDES[1] or fold(other) == SIDES[0] else (one, other)


def prepare(setup: Setup[None]) -> Settings:
    chosen, (one, other) = setup.options, by_side(setup.seats)
    return Settings(
        chosen["chart"],
        chosen["scale"],
        chosen["world map"],
        chosen["morale"] or FrozenMap(),
        FrozenMap({seat: setup.opponent(seat) for seat in (one, other)}),
        FrozenMap({one: _ships_of(setup, SIDES[0]), other: _ships_of(setup, SIDES[1])}),
    )


def _ships_of(setup: Setup[None], side: str) -> FrozenMap[str, Ship]:
    ships: dict[str, Ship] = {}
    for name, (place, _) in _LISTS.items():
        option = f"{side} {name}"
        for ship in setup.options[option] or ():
            if fold(ship.name) in ships:
                raise BadSetup(f"option {option}: {ship.name} is in another of its lists", option)
            ships[fold(ship.name)] = evolve(ship, place=place)
        if place != "locker" and len(ships) > MOST_SHIPS:
            raise BadSetup(f"option {option}: the side is past the limit of {MOST_SHIPS}", option)
    return FrozenMap(ships)
