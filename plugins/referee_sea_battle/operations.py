"""The few things that happen to ships and turns. The effects and house rules both do them so."""

from collections.abc import Iterable

from referee.fleet import Berth, Layout, Ship
from referee.grid import Cell
from referee.rules import operation
from referee.turns import Turns
from referee_sea_battle.events import (
    FiresAgain,
    FleetReady,
    FleetSunk,
    Lifted,
    Moved,
    Placed,
    Reinforced,
    Repaired,
    Reply,
    Salvo,
)
from referee_sea_battle.questions import has_a_shot, next_to_fire
from referee_sea_battle.state import (
    FIRING,
    PLACING,
    Step,
    facing,
    rivals,
    set_waters,
    side_of,
)


@operation("place-ship")
def place_ship(step: Step, seat: str, ship: str, cells: Iterable[Cell]) -> None:
    """Put a ship of the seat's fleet on its field. Firing starts when both fleets are complete."""
    side, layout, cells = side_of(step, seat), step.private_of(seat), tuple(cells)
    placed = _copy(step, ship, layout, is_placed=False)
    step.set_private(side, layout.with_ship(placed, cells))
    step.emit(Placed(seat, placed.name, cells), to=step.setup.sides[side])
    is_complete = len(step.private_of(seat).berths) == len(step.settings.fleet.ships)
    if is_complete and step.turn.phase == PLACING and seat in step.turn.waiting:
        step.finish(side)
        step.emit(FleetReady(side))


@operation("lift-ship")
def lift_ship(step: Step, seat: str, ship: str) -> None:
    """Take a ship off the seat's field, while its side is still placing."""
    side, layout = side_of(step, seat), step.private_of(seat)
    if step.turn.phase != PLACING or side not in step.turn.waiting:
        raise ValueError(f"{side} has finished placing, so its {ship} cannot be lifted")
    name = _copy(step, ship, layout, is_placed=True).name
    step.set_private(side, layout.without_ship(name))
    step.emit(Lifted(seat, name), to=step.setup.sides[side])


@operation("move-ship")
def move_ship(step: Step, seat: str, ship: str, cells: Iterable[Cell]) -> None:
    """Move an unhurt ship of the seat's to other cells, none of which has been fired at."""
    side, layout, cells = side_of(step, seat), step.private_of(seat), tuple(sorted(cells))
    berth = _berth(step, seat, ship)
    # Damage is kept by cell, so it would be left behind, or picked up unannounced.
    fresh = step.public[side].fresh
    if berth.cells - fresh or not cells or not fresh.holds_each_once(cells):
        raise ValueError(f"the {ship} can move only from and to cells that were never fired at")
    step.set_private(side, layout.with_ship(berth.ship, cells))
    step.emit(Moved(seat, berth.ship.name, cells), to=step.setup.sides[side])


@operation("sink-ship")
def sink_ship(step: Step, seat: str, ship: str) -> None:
    """Sink a ship of the seat's, by an enemy salvo at all that is left of it."""
    if left := _berth(step, seat, ship).cells & step.public[seat].fresh:
        others, usual = rivals(step, seat), step.settings
        firer = step.seat if step.seat in others else others[0]
        step.settings = usual if usual.paired else facing(usual, seat, firer)
        fire_at(step, firer, left)
        step.settings = usual


@operation("repair-hit")
def repair_hit(step: Step, seat: str, cell: Cell) -> None:
    """Undo a hit on a ship of the seat's that is afloat. The enemy must hit that cell again."""
    side = side_of(step, seat)
    set_waters(step, side, step.public[side].repaired(step.private_of(side), cell))
    step.emit(Repaired(seat, cell))


@operation("bring-on")
def bring_on(step: Step, seat: str, ship: str, cells: Iterable[Cell]) -> None:
    """Put a ship of the reserve on fresh cells of the seat's field, once firing has begun."""
    side, layout, cells = side_of(step, seat), step.private_of(seat), tuple(sorted(cells))
    waiting = [s for s in step.settings.reserve.named(ship) if s.name not in layout.berths]
    if not waiting or step.turn.phase == PLACING:
        raise ValueError(
            f"{side} cannot bring on a {ship}: that takes a ShipClass with reserve=True, "
            "one of them that is not on the field, and firing to have begun"
        )
    set_waters(step, side, step.public[side].joined_by(waiting[0], cells))
    step.set_private(side, layout.with_ship(waiting[0], cells))
    step.emit(Placed(seat, waiting[0].name, cells), to=step.setup.sides[side])
    step.emit(Reinforced(seat, waiting[0].name))


@operation("answer-salvo")
def answer_salvo(step: Step, side: str, cells: tuple[Cell, ...]) -> Reply:
    """What the side announces when these cells of its field are fired at. It changes nothing."""
    return step.public[side].answer(step.private_of(side), cells, step.settings.announce)


@operation("aim-at")
def aim_at(step: Step, seat: str, rival: str) -> None:
    """Choose whose field the seat fires at in this step. With over two sides, do this first."""
    if (side := side_of(step, rival)) not in rivals(step, seat):
        raise ValueError(f"{rival} is no rival of {seat}'s that is still in")
    if not step.settings.paired:
        step.settings = facing(step.settings, seat, side)


@operation("fire-at")
def fire_at(step: Step, seat: str, cells: Iterable[Cell]) -> bool:
    """Fire a salvo for the seat, without ending its turn. Say whether damage was announced."""
    settings, shots = step.settings, tuple(cells)
    enemy = settings.enemy[seat]
    answer = answer_salvo(step, enemy, shots)
    before, layout = step.public[enemy], step.private_of(enemy)
    salvo = Salvo(seat, before.salvos.length + 1, shots, answer, None if settings.paired else enemy)
    after, damage = before.after(layout, salvo)
    set_waters(step, enemy, after)
    step.emit(salvo)
    if not after.afloat and before.afloat and not step.public[enemy].afloat:
        step.emit(FleetSunk(enemy))
    return damage


@operation("end-turn")
def end_turn(step: Step, seat: str | None = None, damage: bool = False) -> None:
    """End the seat's turn or the one under way, given whether it did damage, and start the next."""
    if step.turn.phase == PLACING:
        raise ValueError("there is no turn to end while the ships are placed")
    if step.overruled:
        return
    seat, sides = seat or step.turn.waiting[0], step.settings.side
    side = sides[seat]
    due_next = next_to_fire(step, side, damage)
    step.give_turn(due_next)
    if side in step.turn.waiting and side == sides[due_next]:
        step.emit(FiresAgain(seat))


TURNS = Turns(
    FIRING,
    "firing",
    by="side",
    together={PLACING: lambda step: step.give_turn(step.settings.first)},
    can_play=has_a_shot,
)


def _copy(step: Step, name: str, layout: Layout, is_placed: bool) -> Ship:
    if not (copies := layout.meant(step.settings.fleet, name, is_placed)):
        raise ValueError(f"the fleet has no {name}; a house rule adds a ship with a ShipClass")
    return copies[0]


def _berth(step: Step, seat: str, name: str) -> Berth:
    if (berth := step.private_of(seat).named(name)) is None:
        raise ValueError(f"{seat} has no ship called {name} on its field")
    return berth


OPERATIONS = (
    place_ship,
    lift_ship,
    move_ship,
    sink_ship,
    repair_hit,
    bring_on,
    answer_salvo,
    aim_at,
    fire_at,
    end_turn,
)
