"""What a legal action does in Broadside."""

from attrs import evolve

from referee.frozen import FrozenMap
from referee.grid import Heading
from referee.hidden import State
from referee.rules import Setup
from referee.turns import Turn
from referee_broadside.actions import End, Place, Sail
from referee_broadside.operations import add_ship, escape, move_ship
from referee_broadside.questions import fleet, may_leave
from referee_broadside.sailing import edge_crossed, launched, meant, to_place
from referee_broadside.state import PLACING, Sea, Settings, Step


def start(setup: Setup[Settings]) -> State:
    turns = FrozenMap(dict.fromkeys(setup.seats, 0))
    sea = Sea(Heading.E, setup.options["gauge"], setup.settings.deck.pile(), turns)
    return State(Turn(PLACING, (setup.settings.blue,)), sea)


def opening(step: Step) -> None:
    blue, red = (fleet(step, seat) for seat in step.seats)
    for ship in blue:
        if any(other.name == ship.name for other in red.named(ship.name)):
            raise ValueError(f"a house rule gives both fleets a ship called {ship.name}")
    _wait_for_placing(step)


def place(step: Step, action: Place) -> None:
    add_ship(step, launched(step, action))
    _wait_for_placing(step)


def _wait_for_placing(step: Step) -> None:
    for seat, colour in zip(step.seats, ("blue", "red"), strict=True):
        if to_place(step, seat):
            step.turn = Turn(PLACING, (seat,), f"placing the {colour} ships")
            return
    step.give_turn(step.settings.blue)


def sail(step: Step, action: Sail) -> None:
    sea, heading = step.public, action.heading
    # A house rule that acted before the order may have sunk the ship, or ended the turn.
    ship = sea.ships.get(meant(step, action).name)
    if ship is None or step.seat not in step.turn.waiting:
        return
    if (edge := edge_crossed(step, ship, action)) and may_leave(step, ship, edge, heading):
        escape(step, ship.name, edge, heading)
        return
    step.public = evolve(sea, ordered=sea.ordered | {ship.name})
    move_ship(step, ship.name, ship.cell.step(heading, action.distance), heading)


def end(step: Step, action: End) -> None:
    step.end_turn()
