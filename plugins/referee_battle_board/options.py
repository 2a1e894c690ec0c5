"""The options of a sea combat, and the settings made from them."""

from collections.abc import Iterator
from functools import partial
from string import digits
from typing import Any

from attrs import evolve

from referee import BadSetup, Unreadable
from referee.frozen import FrozenMap
from referee.rules import Option, Setup
from referee.text import fold, split, tidy
from referee_battle_board.chart import read_chart_text
from referee_battle_board.classes import Added, ShipClass, read_kind
from referee_battle_board.ships import MOST_SHIPS, Ship, Whereabouts, read_ships, write_ships
from referee_battle_board.spreadsheets import SIDES, read_chart, read_forces
from referee_battle_board.state import Settings

_LISTS: dict[str, tuple[Whereabouts, str]] = {
    "forces": ("unplaced", "ships that are mustered from the start"),
    "repair pool": ("repair pool", "ships that are under repair"),
    "locker": ("locker", "ships that were sunk in earlier combats"),
}
_MOST_IN_THE_LOCKER = 5000


def _read_morale(text: str, added: Added = ()) -> FrozenMap[str, int]:
    values: dict[str, int] = {}
    for item in split(text):
        typed = tidy(item)
        before = typed.rstrip(digits)
        name, number = before.rstrip(" :="), typed[len(before) :]
        if not name or not 1 <= len(number) <= 4 or before.endswith(("-", ".")):
            problem = "expected a class and a number such as 'BB 3', not {got:quoted}"
            raise Unreadable(problem, code="expected-morale", got=item)
        if (kind := read_kind(name, added)) in values:
            raise Unreadable("{kind} is given twice", code="class-twice", kind=kind)
        values[kind] = int(number)
    return FrozenMap(values)


def _ships_from_data(ships: list[dict[str, Any]]) -> str:
    return write_ships(Ship(**ship) for ship in ships)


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
                from_file=partial(read_forces, side=side, classes=None),
                from_data=_ships_from_data,
                content=ShipClass,
            )


def _each_round(name: str, text: str) -> Option:
    option = Option.one_of(name, text, "every round", ("once", "every round"))
    return evolve(option, earlier_defaults={2: "once"})


OPTIONS = (
    Option(
        "chart",
        "Where results come from. The practice chart is this project's own, not the game's.",
        "practice",
        read_chart_text,
        write=str,
        values="practice, ask, or a spreadsheet",
        from_file=read_chart,
        from_data=lambda chart: chart.get("text") or chart["source"],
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
        content=ShipClass,
    ),
    _each_round("scouts", "When scouts may be detached."),
    _each_round("placement", "When ships are placed."),
    evolve(
        Option.yes_no(
            "line torpedoes", "Whether light ships outside the screen launch torpedoes too.", True
        ),
        earlier_defaults={2: "no"},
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
        # Of two classes with one name, the first counts.
        FrozenMap({added.name: added.like for added in reversed(setup.added(ShipClass))}),
    )


def _ships_of(setup: Setup[None], side: str) -> FrozenMap[str, Ship]:
    ships: dict[str, Ship] = {}
    for name, (place, _) in _LISTS.items():
        option = f"{side} {name}"
        for ship in setup.options[option] or ():
            if fold(ship.name) in ships:
                raise BadSetup(
                    "option {option}: {ship} is in another of its lists",
                    option,
                    code="in-two-lists",
                    option=option,
                    ship=ship.name,
                )
            ships[fold(ship.name)] = evolve(ship, place=place)
        if place != "locker" and len(ships) > MOST_SHIPS:
            raise BadSetup(
                "option {option}: the side is past the limit of {most}",
                option,
                code="side-too-large",
                option=option,
                most=MOST_SHIPS,
            )
    return FrozenMap(ships)
