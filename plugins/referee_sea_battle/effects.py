"""What a legal action does in Sea Battle and its relatives."""

from attrs import evolve

from referee.frozen import FrozenMap, Log
from referee.hidden import State
from referee.rules import Setup
from referee.turns import Turn
from referee_sea_battle.actions import Fire, Lift, Place
from referee_sea_battle.answers import announce
from referee_sea_battle.checks import meant
from referee_sea_battle.events import FiresAgain, FleetReady, FleetSunk, Lifted, Placed, Salvo
from referee_sea_battle.questions import has_fleet, next_to_fire, shots_due
from referee_sea_battle.state import (
    FIRING,
    PLACING,
    Layout,
    Settings,
    Step,
    Waters,
    set_layout,
    set_waters,
    side_of,
)


def start(setup: Setup[Settings]) -> State:
    grid = setup.settings.grid
    return State(
        Turn(PLACING, setup.seats, "placing ships"),
        FrozenMap(dict.fromkeys(setup.seats, Waters(grid.everywhere, Log()))),
        dict.fromkeys(setup.seats, Layout.empty(grid)),
    )


def opening(step: Step) -> None:
    for side in step.setup.sides:
        if not has_fleet(step, side):
            _stop_waiting(step, side)
            set_waters(step, side, evolve(step.public[side], afloat=False))


def place(step: Step, action: Place) -> None:
    ship, side = meant(step, action)[0], side_of(step, step.seat)
    set_layout(step, side, step.private.with_ship(ship, action.cells))
    step.emit(Placed(step.seat, ship.name, action.cells), to=step.setup.sides[side])
    if len(step.private.berths) == len(step.settings.fleet):
        step.emit(FleetReady(side))
        _stop_waiting(step, side)
        if not step.turn.waiting:
            _give_turn(step, step.settings.first)


def _stop_waiting(step: Step, side: str) -> None:
    for seat in step.setup.sides[side]:
        step.turn = step.turn.without(seat)


def lift(step: Step, action: Lift) -> None:
    ship, side = meant(step, action)[0], side_of(step, step.seat)
    set_layout(step, side, step.private.without_ship(ship.name))
    step.emit(Lifted(step.seat, ship.name), to=step.setup.sides[side])


def fire(step: Step, action: Fire) -> None:
    seat, settings, shots = step.seat, step.settings, action.cells
    enemy = settings.enemy[seat]
    side = settings.enemy[enemy]
    before, layout = step.public[enemy], step.private_of(enemy)
    assert layout is not None
    answer, sunk, damage = announce(settings.announce, layout, before.fresh, shots)
    salvo = Salvo(seat, before.salvos.length + 1, shots, answer)
    step.emit(salvo)
    fresh, sunk = before.fresh.without(shots), before.sunk + sunk
    afloat = True
    if damage and layout.cells.isdisjoint(fresh):
        step.emit(FleetSunk(enemy))
        # Sinkings that were not announced are known now.
        afloat, sunk = False, sunk + (None,) * (len(settings.fleet) - len(sunk))
    after = Waters(fresh, before.salvos.add(salvo), before.shots + len(shots), sunk, afloat)
    set_waters(step, enemy, after)
    due_next = next_to_fire(step, side, damage)
    if afloat and not step.setup.house_rules:
        # Only a house rule can leave a seat without a shot while there is a ship to fire at.
        step.turn = settings.turn_of(due_next)
    elif _give_turn(step, due_next) == side == side_of(step, due_next):
        step.emit(FiresAgain(seat))


def _give_turn(step: Step, seat: str) -> str | None:
    """Give the turn to the seat's side or, if that has no shot, to its enemy. Say which has it."""
    side = side_of(step, seat)
    if shots_due(step, side) <= 0:
        side = step.settings.enemy[side]
        if shots_due(step, side) <= 0:
            step.turn = Turn(FIRING, ())
            return None
    step.turn = step.settings.turn_of(side)
    return side
