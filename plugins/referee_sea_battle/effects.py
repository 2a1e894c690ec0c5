"""What a legal action does in Sea Battle and its relatives."""

from referee.frozen import FrozenMap, Log
from referee.hidden import State
from referee.rules import Setup
from referee.turns import Turn
from referee_sea_battle.actions import Fire, Lift, Place
from referee_sea_battle.answers import announce
from referee_sea_battle.checks import placed, unplaced
from referee_sea_battle.events import FiresAgain, FleetReady, FleetSunk, Lifted, Placed, Salvo
from referee_sea_battle.questions import has_fleet, next_to_fire, shots_due
from referee_sea_battle.state import FIRING, PLACING, Berth, Layout, Settings, Step, Waters


def start(setup: Setup[Settings]) -> State:
    grid = setup.settings.grid
    return State(
        Turn(PLACING, setup.seats, "placing ships"),
        FrozenMap(dict.fromkeys(setup.seats, Waters(grid.everywhere, Log()))),
        dict.fromkeys(setup.seats, Layout(FrozenMap(), grid.set_of())),
    )


def opening(step: Step) -> None:
    for seat in step.seats:
        if not has_fleet(step, seat):
            step.turn = step.turn.without(seat)


def place(step: Step, action: Place) -> None:
    ship, layout = unplaced(step, action.ship)[0], step.private
    cells = step.settings.grid.set_of(action.cells)
    step.private = Layout(layout.berths.set(ship.name, Berth(ship, cells)), layout.cells | cells)
    step.emit(Placed(step.seat, ship.name, action.cells), to=step.seat)
    if len(step.private.berths) == len(step.settings.fleet):
        step.emit(FleetReady(step.seat))
        step.turn = step.turn.without(step.seat)
        if not step.turn.waiting:
            _give_turn(step, step.settings.first)


def lift(step: Step, action: Lift) -> None:
    ship = placed(step, action.ship)[0]
    berths = step.private.berths.without(ship.name)
    cells = step.settings.grid.set_of(cell for berth in berths.values() for cell in berth.cells)
    step.private = Layout(berths, cells)
    step.emit(Lifted(step.seat, ship.name), to=step.seat)


def fire(step: Step, action: Fire) -> None:
    seat, settings = step.seat, step.settings
    enemy = settings.enemy[seat]
    waters, layout = step.public[enemy], step.private_of(enemy)
    assert layout is not None
    fresh = waters.fresh - action.cells
    answer, sunk, damage = announce(settings.announce, layout, waters.fresh, action.cells)
    salvo = Salvo(seat, len(waters.salvos) + 1, action.cells, answer)
    step.emit(salvo)
    sunk = waters.sunk + sunk
    if damage and layout.cells.isdisjoint(fresh):
        step.emit(FleetSunk(enemy))
        sunk += (None,) * (len(settings.fleet) - len(sunk))
    shots = waters.shots + len(action.cells)
    step.public = step.public.set(enemy, Waters(fresh, waters.salvos.add(salvo), shots, sunk))
    due_next = next_to_fire(step, seat, damage)
    if _give_turn(step, due_next) == seat == due_next:
        step.emit(FiresAgain(seat))


def _give_turn(step: Step, seat: str) -> str | None:
    """Give the turn to the seat or, if it has no shot, to its enemy."""
    for firer in (seat, step.settings.enemy[seat]):
        if shots_due(step, firer) > 0:
            step.turn = step.settings.turn_of(firer)
            return firer
    step.turn = Turn(FIRING, ())
    return None
