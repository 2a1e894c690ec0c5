"""The changes that the combat's own steps make, and that house rules may make too."""

from collections.abc import Iterable

from attrs import evolve

from referee.dice import D10
from referee.rules import operation
from referee.text import fold, possessive
from referee_battle_board.chart import BOXES, Box, Results
from referee_battle_board.classes import ShipClass, kinds_with
from referee_battle_board.events import ChartRead, Moved, Mustered, Searched, Tested
from referee_battle_board.questions import (
    after_failure,
    fails_test,
    search_bonus,
    search_succeeds,
    zones_open,
)
from referee_battle_board.ships import AT_SEA, SUNK, Ship, Whereabouts, fault_in, numbered
from referee_battle_board.state import Step, note, own, put_ships

_BEFORE_THE_BATTLE = ("muster", "search", "placement")


def _ship(step: Step, seat: str, name: str) -> Ship:
    if (ship := own(step, seat).ships.get(fold(name))) is None:
        raise LookupError(f"{seat} has no ship called {name!r}")
    return ship


@operation("add-ship")
def add_ship(step: Step, seat: str, ship: Ship, copies: int = 1) -> None:
    """Bring a ship, or numbered copies. Once placement is over, it goes to its usual zone."""
    force = own(step, seat)
    if fault := fault_in(ship, copies):
        raise ValueError(str(fault))
    if ship.kind not in kinds_with(step.setup.added(ShipClass)):
        raise ValueError(f"this combat has no class {ship.kind!r}")
    if copies == 1 and fold(ship.name) in force.ships:
        raise ValueError(f"{seat} has a ship called {ship.name!r} already")
    if ship.place == "unplaced" and not _placement_is_to_come(step):
        ship = evolve(ship, place=zones_open(step, ship)[0])
    ships = numbered(ship, copies, force.ships)
    put_ships(step, seat, ships)
    step.emit(Mustered(seat, tuple(each.name for each in ships), ship.details))


def _placement_is_to_come(step: Step) -> bool:
    if step.public.stage == "placement":
        return any(force.at("unplaced") for force in step.public.forces.values())
    return step.public.round <= 1 and step.public.stage in _BEFORE_THE_BATTLE


@operation("move-ships")
def move_ships(step: Step, seat: str, names: Iterable[str], to: Whereabouts) -> None:
    """Move ships to a zone, pool or pile, in the open."""
    names = [names] if isinstance(names, str) else names
    if ships := [_ship(step, seat, name) for name in names]:
        put_ships(step, seat, ships, place=to)
        step.emit(Moved(seat, tuple(ship.name for ship in ships), to))


@operation("roll-search")
def roll_search(step: Step, seat: str) -> Searched:
    """Roll a side's search, and return the event that told of it."""
    roll = step.chance.roll(D10, f"{possessive(seat)} search")
    bonus = search_bonus(step, seat)
    finds = search_succeeds(step, seat, roll + bonus)
    step.emit(searched := Searched(seat, roll, bonus, own(step, seat).search or 0, finds))
    return searched


@operation("resolve-fire")
def resolve_fire(step: Step, results: Results, column: str | None = None) -> None:
    """Give the latest fire its results, which are assigned once all the step's fire is read."""
    *earlier, volley = step.public.volleys
    note(step, volleys=(*earlier, evolve(volley, results=results)))
    step.emit(ChartRead(volley.seat, step.settings.chart.source, column, results))


@operation("give-result")
def give_result(step: Step, seat: str, name: str, result: Box) -> None:
    """Take a ship through the boxes, from `sunk`, `damaged` or `abort` on, with a roll in each."""
    boxes = BOXES[BOXES.index(result) :]
    for box, onward in zip(boxes, (*boxes[1:], None), strict=True):
        # A house rule may have acted on the ship at any event, a roll included.
        if (ship := _ship(step, seat, name)).place not in AT_SEA:
            return
        roll = step.chance.roll(D10, f"{box.title()} test of {possessive(seat)} {ship.name}")
        if (ship := _ship(step, seat, name)).place not in AT_SEA:
            return
        if fails_test(step, ship, box, roll):
            knock_out(step, seat, name, box, roll)
            return
        step.emit(Tested(seat, ship.name, box, roll, ship.defence, False, onward or ship.place))


@operation("knock-out")
def knock_out(step: Step, seat: str, name: str, box: Box, roll: int | None = None) -> None:
    """Sink, damage or abort a ship, as when it fails in that box. `roll` is the failed test's."""
    ship = _ship(step, seat, name)
    if box not in BOXES:
        raise ValueError(f"a box is one of {', '.join(BOXES)}, not {box!r}")
    if ship.place in SUNK:
        return
    place = after_failure(step, ship, box)
    put_ships(step, seat, [ship], place=place, damaged=ship.damaged or box == "damaged")
    if roll is None:
        step.emit(Moved(seat, (ship.name,), place))
    else:
        step.emit(Tested(seat, ship.name, box, roll, ship.defence, True, place))
