"""What a legal action does in Sea Battle and its relatives."""

from attrs import evolve

from referee.fleet import Layout
from referee.frozen import FrozenMap
from referee.hidden import State
from referee.rules import Lift, Place, Setup
from referee.turns import Turn
from referee_sea_battle.actions import Fire
from referee_sea_battle.operations import aim_at, end_turn, fire_at, lift_ship, place_ship
from referee_sea_battle.questions import has_fleet
from referee_sea_battle.state import PLACING, Settings, Step, Waters, set_waters


def start(setup: Setup[Settings]) -> State:
    grid = setup.settings.grid
    return State(
        Turn(PLACING, setup.seats, "placing ships"),
        FrozenMap(dict.fromkeys(setup.seats, Waters.empty(grid))),
        dict.fromkeys(setup.seats, Layout.empty(grid)),
    )


def opening(step: Step) -> None:
    for side in step.setup.sides:
        if not has_fleet(step, side):
            step.finish(side)
            set_waters(step, side, evolve(step.public[side], afloat=False))


def place(step: Step, action: Place) -> None:
    place_ship(step, step.seat, action.ship, action.cells)


def lift(step: Step, action: Lift) -> None:
    lift_ship(step, step.seat, action.ship)


def fire(step: Step, action: Fire) -> None:
    if action.target is not None:
        aim_at(step, step.seat, action.target)
    end_turn(step, step.seat, fire_at(step, step.seat, action.cells))
