"""What a legal action does on the board. The draft has a file of its own."""

from attrs import evolve

from referee.frozen import FrozenMap
from referee.grid import Cell
from referee.hidden import State
from referee.rules import Setup
from referee.text import count, possessive
from referee.turns import Turn
from referee_naval_panic.actions import Attack, Move, Place, Roll
from referee_naval_panic.board import GRID, SIDES
from referee_naval_panic.courses import enemies_around, moves
from referee_naval_panic.events import FleetReady, Fought, Moved, Placed, ReachedPort, TurnPassed
from referee_naval_panic.options import given_fleets
from referee_naval_panic.questions import attacker_wins, die, next_to_roll, starts_fights
from referee_naval_panic.ships import Ship, fleet_of, one, plus
from referee_naval_panic.state import (
    ATTACKING,
    DRAFT,
    LINE_UP,
    MOVING,
    ROLLING,
    Public,
    Sea,
    Settings,
    Step,
    Throw,
    own_side,
    set_sea,
)


def start(setup: Setup[Settings]) -> State:
    fleets = given_fleets(setup) or FrozenMap(dict.fromkeys(SIDES, fleet_of({})))
    in_port, sea = FrozenMap(dict.fromkeys(SIDES, 0)), Sea(FrozenMap(), GRID.set_of())
    return State(
        Turn(DRAFT, setup.seats, "drafting cards"),
        Public(fleets, fleets, in_port, sea, setup.seats[0]),
        dict.fromkeys(setup.seats, ()),
    )


def begin_line_up(step: Step) -> None:
    """Wait for every seat whose side has a ship to place."""
    side, unplaced = step.settings.side, step.public.unplaced
    waiting = tuple(seat for seat in step.seats if unplaced[side[seat]])
    step.turn = Turn(LINE_UP, waiting, "lining up ships")


def place(step: Step, action: Place) -> None:
    side, public = own_side(step), step.public
    left = plus(public.unplaced[side], action.ship, -1)
    sea = public.sea.put(action.cell, Ship(side, action.ship))
    step.public = evolve(public, unplaced=public.unplaced.set(side, left), sea=sea)
    step.emit(Placed(step.seat, action.ship, action.cell))
    if not left:
        step.emit(FleetReady(side))
        begin_line_up(step)
    if not step.turn.waiting:
        _give_turn(step, public.first)


def roll(step: Step, action: Roll) -> None:
    seat, kind = step.seat, action.ship
    rolled = step.chance.roll(die(step, kind), f"{possessive(seat)} {kind}")
    step.public = evolve(step.public, throw=Throw(kind, rolled))
    step.turn = Turn(MOVING, (seat,), f"moving {one(kind)} {count(rolled, 'space')}")
    found = moves(step, own_side(step), kind, rolled) if rolled else ()
    if not any(step.allows(seat, Move(start, end)) for start, end in found):
        step.public = evolve(step.public, throw=None)
        step.emit(TurnPassed(seat, kind, rolled, "no-move" if rolled else "zero"))
        _end_turn(step)


def move(step: Step, action: Move) -> None:
    start, end, public = action.start, action.end, step.public
    ship = public.sea.ships[start]
    step.public = evolve(public, sea=public.sea.without(start), throw=None)
    if not isinstance(end, Cell):
        in_port = public.in_port.set(ship.side, public.in_port[ship.side] + 1)
        step.public = evolve(step.public, in_port=in_port)
        step.emit(ReachedPort(step.seat, ship.kind, start))
        _end_turn(step)
        return
    step.emit(Moved(step.seat, ship.kind, start, end))
    battle, met = step.settings.mode == "battle", step.public.sea.ships.get(end)
    if battle and met and met.side != ship.side and not _fight(step, ship, end):
        _end_turn(step)
        return
    set_sea(step, step.public.sea.put(end, ship))
    if battle and starts_fights(step, ship.kind):
        _fight_on(step, end, None)
    else:
        _end_turn(step)


def attack(step: Step, action: Attack) -> None:
    assert step.public.attacker is not None
    _fight_on(step, step.public.attacker, action.cell)


def _fight_on(step: Step, cell: Cell, picked: Cell | None) -> None:
    """Let the ship on `cell` fight until it is taken, is alone, or has an enemy to pick."""
    ship = step.public.sea.ships[cell]
    while enemies := [picked] if picked else enemies_around(step, cell):
        if len(enemies) > 1:
            step.public = evolve(step.public, attacker=cell)
            prompt = f"picking an enemy for the {ship.kind} on {cell} to attack"
            step.turn = Turn(ATTACKING, (step.seat,), prompt)
            return
        if not _fight(step, ship, enemies[0]):
            set_sea(step, step.public.sea.without(cell))
            break
        picked = None
    _end_turn(step)


def _fight(step: Step, ship: Ship, cell: Cell) -> bool:
    """Whether the ship takes the enemy on `cell`, which then leaves the board."""
    enemy = step.public.sea.ships[cell]
    attacker, defender = (f"{possessive(each.side)} {each.kind}" for each in (ship, enemy))
    attack = step.chance.roll(die(step, ship.kind), f"{attacker} attacking {cell}")
    defence = step.chance.roll(die(step, enemy.kind), f"{defender} defending")
    won = attacker_wins(step, ship.kind, enemy.kind, attack, defence)
    step.emit(Fought(ship.side, ship.kind, enemy.kind, cell, attack, defence, won))
    if won:
        set_sea(step, step.public.sea.without(cell))
    return won


def _end_turn(step: Step) -> None:
    if step.public.attacker is not None:
        step.public = evolve(step.public, attacker=None)
    _give_turn(step, next_to_roll(step, step.seat))


def _give_turn(step: Step, seat: str) -> None:
    step.turn = Turn(ROLLING, (seat,), "naming a type of ship to roll for")
