"""The changes that the game and its house rules make on the board. Each keeps the state whole."""

from attrs import evolve

from referee.grid import Cell
from referee.rules import operation
from referee.text import possessive
from referee.turns import Turn, Turns
from referee_naval_panic.actions import Move
from referee_naval_panic.board import GRID, Destination
from referee_naval_panic.courses import enemies_around, moves
from referee_naval_panic.events import (
    FleetReady,
    Fought,
    Moved,
    Placed,
    ReachedPort,
    Sunk,
    TurnPassed,
)
from referee_naval_panic.questions import attacker_wins, die, next_to_roll
from referee_naval_panic.ships import Kind, Ship, plus
from referee_naval_panic.state import LINE_UP, ROLLING, Step


@operation("add-ship")
def add_ship(step: Step, seat: str, ship: Kind, cell: Cell) -> None:
    """Put a ship on a free square for the seat's side: one yet to be placed, or a new one."""
    if ship not in step.settings.kinds:
        raise ValueError(f"there is no class of ship called {ship!r}")
    side, public = step.settings.side[seat], step.public
    fleets, unplaced = public.fleets, public.unplaced
    if lining_up := ship in unplaced[side]:
        unplaced = unplaced.set(side, plus(unplaced[side], ship, -1))
    else:
        fleets = fleets.set(side, plus(fleets[side], ship, 1))
    sea = public.sea.put(_on_the_board(cell), Ship(side, ship))
    step.public = evolve(public, fleets=fleets, unplaced=unplaced, sea=sea)
    step.emit(Placed(seat, ship, cell))
    if lining_up and not unplaced[side]:
        step.emit(FleetReady(side))
        if step.turn.phase == LINE_UP:
            go_on_lining_up(step)
    pass_if_stuck(step)


@operation("move-ship")
def move_ship(step: Step, start: Cell, end: Destination) -> Cell | None:
    """Move a ship to a square, or `off` into port, and return where it stands, if on the board.

    A ship that makes for an enemy's square fights for it, and stays on `start` until it has won.
    """
    public, ship = step.public, _ship_on(step, start)
    crew = step.setup.sides[ship.side]
    seat = step.seat if step.seat in crew else crew[0]
    if not isinstance(end, Cell):
        in_port = public.in_port.set(ship.side, public.in_port[ship.side] + 1)
        step.public = evolve(public, sea=public.sea.without(start), in_port=in_port)
        step.emit(ReachedPort(seat, ship.kind, start))
        pass_if_stuck(step)
        return None
    ships, moved = public.sea.ships, Moved(seat, ship.kind, start, _on_the_board(end))
    if step.settings.mode == "battle" and end in ships and ships[end].side != ship.side:
        step.emit(moved)
        if step.public.sea.ships.get(start) is ship and end in step.public.sea.ships:
            fight(step, start, end)
        if step.public.sea.ships.get(start) is ship and end not in step.public.sea.ships:
            _shift(step, start, end)
    else:
        _shift(step, start, end)
        step.emit(moved)
    pass_if_stuck(step)
    return end if step.public.sea.ships.get(end) is ship else None


@operation("fight")
def fight(step: Step, attacker: Cell, defender: Cell) -> bool:
    """Let the ships on two squares roll, sink the loser, and return whether the attacker won."""
    ship, enemy = _ship_on(step, attacker), _ship_on(step, defender)
    ours, theirs = (f"{possessive(each.side)} {each.kind}" for each in (ship, enemy))
    attack = step.chance.roll(die(step, ship.kind), f"{ours} attacking {defender}")
    defence = step.chance.roll(die(step, enemy.kind), f"{theirs} defending")
    won = attacker_wins(step, ship.kind, enemy.kind, attack, defence)
    step.emit(Fought(ship.side, ship.kind, enemy.kind, defender, attack, defence, won))
    cell, loser = (defender, enemy) if won else (attacker, ship)
    if step.public.sea.ships.get(cell) is loser:
        sink_ship(step, cell)
    return won


@operation("sink-ship")
def sink_ship(step: Step, cell: Cell) -> None:
    """Take a ship off the board as lost. `sunk` tells of it, unless `fought` has just done so."""
    ship = _ship_on(step, cell)
    step.public = evolve(step.public, sea=step.public.sea.without(cell))
    if not _just_beaten(step, ship, cell):
        step.emit(Sunk(ship.side, ship.kind, cell))
    pass_if_stuck(step)


def _begin_turn(step: Step, seat: str) -> None:
    """Drop any roll or attack that is left."""
    if step.public.throw or step.public.attacker:
        step.public = evolve(step.public, throw=None, attacker=None)


TURNS = Turns(
    ROLLING, "naming a type of ship to roll for", follows=next_to_roll, begins=_begin_turn
)


def go_on_lining_up(step: Step) -> None:
    """Wait for every seat whose side has a ship to place, or else begin the first turn."""
    side, unplaced = step.settings.side, step.public.unplaced
    if waiting := tuple(seat for seat in step.seats if unplaced[side[seat]]):
        step.turn = Turn(LINE_UP, waiting, "lining up ships")
    else:
        step.give_turn(step.public.first)


def pass_if_stuck(step: Step) -> None:
    """End a turn whose roll has no move, or whose attacker has nobody to attack."""
    throw, attacker = step.public.throw, step.public.attacker
    if attacker and not (attacker in step.public.sea.ships and enemies_around(step, attacker)):
        step.end_turn()
    elif throw:
        seat, kind, rolled = step.turn.waiting[0], throw.ship, throw.count
        found = moves(step, step.settings.side[seat], kind, rolled) if rolled else ()
        if not any(step.allows(seat, Move(start, end)) for start, end in found):
            step.public = evolve(step.public, throw=None)
            step.emit(TurnPassed(seat, kind, rolled, "no-move" if rolled else "zero"))
            step.end_turn()


def _shift(step: Step, start: Cell, end: Cell) -> None:
    public = step.public
    sea = public.sea.put(end, public.sea.ships[start], leaving=start)
    attacker = end if public.attacker == start else public.attacker
    step.public = evolve(public, sea=sea, attacker=attacker)


def _just_beaten(step: Step, ship: Ship, cell: Cell) -> bool:
    match step.events[-1:]:
        case [Fought(won=True) as fought]:
            return fought.cell == cell
        case [Fought() as fought]:
            return Ship(fought.side, fought.attacker) == ship
    return False


def _ship_on(step: Step, cell: Cell) -> Ship:
    if cell not in step.public.sea.ships:
        raise ValueError(f"there is no ship on {cell}")
    return step.public.sea.ships[cell]


def _on_the_board(cell: Cell) -> Cell:
    if cell not in GRID:
        raise ValueError(f"{cell} is not on the board")
    return cell
