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
from referee_sea_battle.state import FIRING, PLACING, Layout, Settings, Step, Waters


def start(setup: Setup[Settings]) -> State:
    grid = setup.settings.grid
    return State(
        Turn(PLACING, setup.seats, "placing ships"),
        FrozenMap(dict.fromkeys(setup.seats, Waters(grid.everywhere, Log()))),
        dict.fromkeys(setup.seats, Layout.empty(grid)),
    )


def opening(step: Step) -> None:
    for seat in step.seats:
        if not has_fleet(step, seat):
            step.turn = step.turn.without(seat)
            step.public = step.public.set(seat, evolve(step.public[seat], afloat=False))


def place(step: Step, action: Place) -> None:
    ship = meant(step, action)[0]
    step.private = step.private.with_ship(ship, action.cells)
    step.emit(Placed(step.seat, ship.name, action.cells), to=step.seat)
    if len(step.private.berths) == len(step.settings.fleet):
        step.emit(FleetReady(step.seat))
        step.turn = step.turn.without(step.seat)
        if not step.turn.waiting:
            _give_turn(step, step.settings.first)


def lift(step: Step, action: Lift) -> None:
    ship = meant(step, action)[0]
    kept, step.private = step.private.berths.without(ship.name), Layout.empty(step.settings.grid)
    for berth in kept.values():
        step.private = step.private.with_ship(berth.ship, tuple(berth.cells))
    step.emit(Lifted(step.seat, ship.name), to=step.seat)


def fire(step: Step, action: Fire) -> None:
    seat, settings, shots = step.seat, step.settings, action.cells
    enemy = settings.enemy[seat]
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
    step.public = step.public.set(enemy, after)
    due_next = next_to_fire(step, seat, damage)
    if afloat and not step.setup.house_rules:
        # Only a house rule can leave a seat without a shot while there is a ship to fire at.
        step.turn = settings.turn_of(due_next)
    elif _give_turn(step, due_next) == seat == due_next:
        step.emit(FiresAgain(seat))


def _give_turn(step: Step, seat: str) -> str | None:
    """Give the turn to the seat or, if it has no shot, to its enemy."""
    if shots_due(step, seat) <= 0:
        seat = step.settings.enemy[seat]
        if shots_due(step, seat) <= 0:
            step.turn = Turn(FIRING, ())
            return None
    step.turn = step.settings.turn_of(seat)
    return seat
